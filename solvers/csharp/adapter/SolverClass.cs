using System.Reflection;
using System.Runtime.CompilerServices;

namespace Sweepbench.Adapter;

/// <summary>A method of the solver. It gets at most one argument; the rest keep their defaults.</summary>
internal sealed class SolverMethod(MethodInfo method)
{
    private readonly MethodInvoker invoker = MethodInvoker.Create(method);
    private readonly object?[] arguments =
        Array.ConvertAll(method.GetParameters(), p => p.HasDefaultValue ? p.DefaultValue : null);

    public Type? ArgumentType { get; } = method.GetParameters().FirstOrDefault()?.ParameterType;

    public bool IsStatic => method.IsStatic;

    public object? Call(object? solver, object? argument)
    {
        if (arguments.Length > 0) arguments[0] = argument;
        return invoker.Invoke(solver, arguments.AsSpan());
    }
}

/// <summary>The user's class, and the methods of it that the adapter calls.</summary>
internal sealed class SolverClass
{
    private const BindingFlags AnyMethod = Members.Instance | BindingFlags.Static | BindingFlags.FlattenHierarchy;
    private readonly ConstructorInfo? constructor;

    /// <summary>Choose among the classes of the solver's file, and run its static code.</summary>
    public SolverClass(string library, string[] names)
    {
        var assembly = Assembly.LoadFrom(library);
        var chosen = Choose(names.Select(name => assembly.GetType(name)).OfType<Type>()
            .Where(type => (!type.IsAbstract || type.IsSealed) && NextMoveOf(type) is not null).ToList());
        constructor = chosen.GetConstructors(Members.Instance)
            .Where(each => each.GetParameters().All(parameter => parameter.IsOptional))
            .MinBy(each => each.GetParameters().Length);
        if (constructor is null && !chosen.IsAbstract)
            throw new UnusableException($"{chosen.Name} needs a constructor without parameters.");
        NextMove = new SolverMethod(NextMoveOf(chosen)!);
        OnLoad = Hook(chosen, "OnLoad", typeof(Dictionary<string, string>));
        if (OnLoad is { IsStatic: false })
            throw new UnusableException("OnLoad runs before any solver is made, so it must be static.");
        OnStart = Hook(chosen, "OnStart", typeof(GameInfo));
        OnEnd = Hook(chosen, "OnEnd", typeof(Result), typeof(string));
        OnExit = Hook(chosen, "OnExit");
        for (var type = chosen; type is not null; type = type.BaseType)
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);
    }

    public SolverMethod NextMove { get; }
    public SolverMethod? OnLoad { get; }
    public SolverMethod? OnStart { get; }
    public SolverMethod? OnEnd { get; }
    public SolverMethod? OnExit { get; }

    /// <summary>Null for a static class.</summary>
    public object? NewSolver() =>
        constructor?.Invoke(Array.ConvertAll(constructor.GetParameters(), _ => Type.Missing));

    private static Type Choose(List<Type> candidates)
    {
        if (candidates.Find(type => type.Name == "Solver") is { } solver) return solver;
        var likely = candidates.FindAll(type => !candidates.Any(other => other.IsSubclassOf(type)));
        if (likely.Any(type => type.IsPublic)) likely.RemoveAll(type => !type.IsPublic);
        return likely switch
        {
            [var only] => only,
            [] => throw new UnusableException(
                "The file needs a `public class Solver` with a method `public Move GetNextMove(Cell[,] grid)`."),
            _ => throw new UnusableException(
                $"The file has several solvers: {string.Join(", ", likely.Select(type => type.Name))}. "
                + $"Name one after the file, as in FILE:{likely[0].Name}."),
        };
    }

    // A private GetNextMoves beside a public GetNextMove is its helper, not the entry point.
    private static MethodInfo? NextMoveOf(Type type) =>
        Named(type, "GetNextMoves").Concat(Named(type, "GetNextMove"))
            .Where(method => method.GetParameters() is [{ ParameterType.IsArray: true }, ..])
            .MinBy(method => method.IsPublic ? 0 : 1);

    private static SolverMethod? Hook(Type type, string name, params Type[] accepted)
    {
        foreach (var method in Named(type, name))
            if (method.GetParameters() is not [var first, ..] || accepted.Any(first.ParameterType.IsAssignableFrom))
                return new SolverMethod(method);
        if (!Named(type, name).Any(method => method.IsPublic)) return null;
        var wanted = accepted.Length > 0 ? $"a {accepted[0]}, or nothing" : "nothing";
        throw new UnusableException($"{name} must take {wanted}.");
    }

    private static IEnumerable<MethodInfo> Named(Type type, string name) =>
        type.GetMethods(AnyMethod).Where(method => method.Name.Equals(name, StringComparison.OrdinalIgnoreCase)
            && method.GetParameters().Skip(1).All(parameter => parameter.IsOptional));
}
