using System.Reflection;
using System.Text.RegularExpressions;

namespace Sweepbench.Adapter;

/// <summary>The file compiled, but cannot play. The message is the whole story.</summary>
internal sealed class UnusableException(string message) : Exception(message);

/// <summary>Turns what a solver threw into the protocol's error message.</summary>
internal static class Failure
{
    private const int LongestText = 20_000;
    private const string OurFrame = @"^\s+at (Sweepbench\.Adapter\.|System\.Reflection\.|System\.Runtime|InvokeStub_)";

    /// <summary>Each name is COMPILED=REAL: a file as the compiler knew it, and the user's own path.</summary>
    public static void Send(Exception error, string[] names)
    {
        while (error is TargetInvocationException or TypeInitializationException && error.InnerException is { } inner)
            error = inner;
        // Pipes of its own, since this may run on any thread, in the middle of a reply.
        var pipes = new Pipes();
        var json = pipes.Begin("error");
        if (error is UnusableException)
        {
            json.WriteString("message", error.Message);
        }
        else
        {
            var lines = error.ToString().Split('\n').Where(line => !Regex.IsMatch(line, OurFrame));
            var trace = string.Join('\n', lines.Select(Shorten));
            foreach (var pair in names.Select(name => name.Split('=', 2)))
                trace = trace.Replace(pair[0], pair[1], StringComparison.Ordinal);
            json.WriteString("message", Shorten($"{error.GetType().Name}: {error.Message}"));
            json.WriteString("trace", trace[..Math.Min(trace.Length, 2 * LongestText)]);
        }
        pipes.Send();
    }

    private static string Shorten(string text) => text[..Math.Min(text.Length, LongestText)];
}
