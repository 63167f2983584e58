namespace Sweepbench.Adapter;

/// <summary>Waits for a debugger. It is also compiled into a whole program, so it stands alone.</summary>
internal static class Debugging
{
    private const int PollMilliseconds = 50;

    public static void Await()
    {
        var id = System.Environment.ProcessId;
        System.Console.Error.WriteLine($"Waiting for a .NET debugger to attach to process {id}.");
        System.Console.Error.WriteLine("Use your editor's \"Attach to Process\", or run:");
        System.Console.Error.WriteLine($"  netcoredbg --attach {id}");
        while (!System.Diagnostics.Debugger.IsAttached) System.Threading.Thread.Sleep(PollMilliseconds);
    }
}
