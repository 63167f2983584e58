using System.Reflection;
using System.Text.RegularExpressions;

namespace Sweepbench.Adapter;

/// <summary>Turns what a solver threw into the protocol's error message.</summary>
internal static class ErrorReply
{
    private const int MaxErrorLength = 20_000;
    private const string AdapterFrame = @"^\s+at (Sweepbench\.Adapter\.|System\.Reflection\.|System\.Runtime|InvokeStub_)";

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
            var lines = error.ToString().Split('\n').Where(line => !Regex.IsMatch(line, AdapterFrame));
            var trace = string.Join('\n', lines.Select(Truncate));
            foreach (var pair in names.Select(name => name.Split('=', 2)))
                trace = trace.Replace(pair[0], pair[1], StringComparison.Ordinal);
            json.WriteString("message", Truncate($"{error.GetType().Name}: {error.Message}"));
            json.WriteString("trace", trace[..Math.Min(trace.Length, 2 * MaxErrorLength)]);
        }
        pipes.Send();
    }

    private static string Truncate(string text) => text[..Math.Min(text.Length, MaxErrorLength)];
}
