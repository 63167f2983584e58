using System.Diagnostics;
using System.Text.Json;

namespace Sweepbench.Adapter;

/// <summary>Serves the protocol: plays game after game, with a new solver for each.</summary>
internal sealed class Program
{
    private const int StackBytes = 16 << 20;

    private readonly Pipes pipes;
    private readonly SolverClass solverClass;
    private readonly IGame game;
    private readonly GameInfo common;
    private readonly bool confirm;
    private object? solver;
    private bool breaksAtNextMove;

    private Program(Pipes pipes, JsonElement hello, string library, string[] classes)
    {
        this.pipes = pipes;
        confirm = ReadBoolean(hello, "confirm", false);
        var notes = ReadBoolean(hello, "notes", false);
        common = new GameInfo { Notes = notes, Marks = notes && ReadBoolean(hello, "marks", true) };
        if (hello.TryGetProperty("options", out var options))
            foreach (var option in options.EnumerateObject())
                common.Options[option.Name] = option.Value.ToString();
        if (hello.TryGetProperty("debug", out var debug) && debug.ToString() == "now") Debug();
        GlobalRandom.Seed(0);
        solverClass = new SolverClass(library, classes);
        solverClass.OnLoad?.Call(null, new Dictionary<string, string>(common.Options));
        game = Games.Create(hello.GetProperty("game").GetString(), solverClass.NextMove.ArgumentType!, common);
    }

    /// <summary>The solver's library, the classes of its file, then COMPILED=REAL for each file's name.</summary>
    private static void Main(string[] arguments)
    {
        var names = arguments[2..];

        void Fail(Action send)
        {
            try { send(); }
            finally { Environment.Exit(1); }
        }

        void Serve()
        {
            var pipes = new Pipes();
            var classes = arguments[1].Split(',', StringSplitOptions.RemoveEmptyEntries);
            if (pipes.Receive() is { } hello)
                new Program(pipes, hello.RootElement, arguments[0], classes).Serve();
            Environment.Exit(0); // The solver may have threads that never end.
        }

        void Run()
        {
            try
            {
                StackOnSignal.Run(Serve, stack =>
                    Fail(() => ErrorReply.Send("The solver was told to stop.", stack.ToString(), names)));
            }
            catch (Exception error) when (!Debugger.IsAttached) // A debugger stops at an unhandled one.
            {
                Fail(() => ErrorReply.Send(error, names));
            }
        }

        AppDomain.CurrentDomain.UnhandledException += (_, thrown) =>
            Fail(() => ErrorReply.Send((Exception)thrown.ExceptionObject, names));
        new Thread(Run, StackBytes).Start();
    }

    private static bool ReadBoolean(JsonElement message, string name, bool fallback) =>
        message.TryGetProperty(name, out var value) ? value.ValueKind == JsonValueKind.True : fallback;

    private void Serve()
    {
        var ready = pipes.Begin("ready");
        ready.WriteString("updates", game.Updates);
        ready.WriteBoolean("confirm", confirm);
        pipes.Send();
        var hasPlayed = false;
        while (pipes.Receive() is { } document)
        {
            var message = document.RootElement;
            var type = message.GetProperty("type"u8);
            if (type.ValueEquals("turn"u8)) Turn(message);
            else if (type.ValueEquals("start"u8)) Start(message);
            else if (type.ValueEquals("end"u8)) End(message);
            else if (type.ValueEquals("debug"u8)) Debug();
            document.Dispose();
            hasPlayed = true;
        }
        if (hasPlayed) solverClass.OnExit?.Call(solver, null);
    }

    private void Debug()
    {
        Debugging.Await();
        breaksAtNextMove = true;
    }

    private void Start(JsonElement message)
    {
        var seed = message.GetProperty("seed").GetInt32();
        GlobalRandom.Seed(seed);
        var info = game.Start(message, common with { Seed = seed, Options = new(common.Options) });
        solver = solverClass.NewSolver();
        solverClass.OnStart?.Call(solver, info);
    }

    private void Turn(JsonElement message)
    {
        var grid = game.Grid(message);
        if (breaksAtNextMove) Debugger.Break(); // The solver is next: step in.
        breaksAtNextMove = false;
        var answer = solverClass.NextMove.Call(solver, grid);
        var json = pipes.Begin("moves");
        json.WriteNumber("turn"u8, message.GetProperty("turn"u8).GetInt64());
        json.WriteStartArray("moves"u8);
        foreach (var move in Members.AsEnumerable(answer)) game.Encode(move, json);
        json.WriteEndArray();
        pipes.Send();
    }

    private void End(JsonElement message)
    {
        var result = game.End(message, new Result { Outcome = message.GetProperty("result").ToString() });
        if (solverClass.OnEnd is { } onEnd)
            onEnd.Call(solver, onEnd.ArgumentType == typeof(string) ? result.Outcome : result);
        if (!confirm) return;
        pipes.Begin("ended");
        pipes.Send();
    }
}
