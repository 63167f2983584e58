using System.Linq.Expressions;
using System.Reflection;

namespace Sweepbench.Adapter;

/// <summary>A Cell that the solver declares. Code is compiled for it, as reflection is too slow.</summary>
internal sealed class CustomCellType<T> : ICellType<T>
{
    private const string UseOurs = "Or take our cells, by their full name: `Sweepbench.Cell[,] grid`.";
    private static readonly string[] Names = ["X", "Y", "State", "Value"];

    private readonly Func<int, int, int, int?, T> create;
    private readonly Func<T, int, int, int, int?, bool>? isUnchanged;
    // The number that the solver's own enum gives to each CellState.
    private readonly int[] states;

    public CustomCellType()
    {
        var cell = Expression.Variable(typeof(T));
        var parameters = Array.ConvertAll([typeof(int), typeof(int), typeof(int), typeof(int?)], Expression.Parameter);
        var members = Array.ConvertAll(Names, name => Member(cell, name));
        if (members is [_, _, null, null])
            throw new UnusableException($"{typeof(T).Name} needs the X, Y, State and Value of a Cell. {UseOurs}");
        states = Array.ConvertAll(Enum.GetValues<CellState>(), state => StateNumber(members[2]?.Type, state));

        var steps = new List<Expression> { Expression.Assign(cell, Construct(parameters)) };
        var checks = new List<Expression>();
        foreach (var (member, argument) in members.Zip(parameters))
        {
            if (member is null) continue;
            var value = Converted(argument, member.Type);
            checks.Add(Expression.Equal(member, value));
            if (Assignment(member, value) is { } assignment) steps.Add(assignment);
        }
        steps.Add(cell);
        create = Expression.Lambda<Func<int, int, int, int?, T>>(
            Expression.Block([cell], steps), parameters).Compile();
        // With a field of the solver's own, there is no telling whether a cell was written to.
        if (checks.Count == Names.Length && Members.Fields(typeof(T)).Count() == Names.Length)
            isUnchanged = Expression.Lambda<Func<T, int, int, int, int?, bool>>(
                checks.Aggregate(Expression.AndAlso), [cell, .. parameters]).Compile();
    }

    public T Create(int x, int y, CellState state, int? value) => create(x, y, states[(int)state], value);

    public int NextStale(Span<T> row, Span<(CellState State, int? Value)> wanted, int x, int y)
    {
        if (isUnchanged is null) return x;
        while (x < row.Length && isUnchanged(row[x], x, y, states[(int)wanted[x].State], wanted[x].Value)) x++;
        return x;
    }

    private static MemberExpression? Member(Expression cell, string name) =>
        typeof(T).GetMember(name, MemberTypes.Property | MemberTypes.Field, Members.Instance | BindingFlags.IgnoreCase)
            .OrderBy(member => member is PropertyInfo { CanWrite: false })
            .Select(member => Expression.MakeMemberAccess(cell, member)).FirstOrDefault();

    /// <summary>Null where only the constructor can set the member.</summary>
    private static BinaryExpression? Assignment(MemberExpression member, Expression value) =>
        member.Member is PropertyInfo { CanWrite: true } or FieldInfo { IsInitOnly: false }
            ? Expression.Assign(member, value) : null;

    /// <summary>Call the constructor that takes the most of a cell's four values, by name.</summary>
    private static NewExpression Construct(ParameterExpression[] parameters)
    {
        static int Index(ParameterInfo parameter) =>
            Array.FindIndex(Names, name => name.Equals(parameter.Name, StringComparison.OrdinalIgnoreCase));

        var constructor = typeof(T).GetConstructors(Members.Instance)
            .MaxBy(each => each.GetParameters().Sum(parameter => Index(parameter) < 0 ? -1 : 1));
        if (constructor is null) return Expression.New(typeof(T));
        return Expression.New(constructor, constructor.GetParameters().Select(Expression (parameter) =>
            Index(parameter) < 0
                ? Expression.Default(parameter.ParameterType)
                : Converted(parameters[Index(parameter)], parameter.ParameterType)));
    }

    private static UnaryExpression Converted(Expression value, Type type)
    {
        var losesNull = value.Type == typeof(int?) && Nullable.GetUnderlyingType(type) is null;
        return Expression.Convert(losesNull ? Expression.Coalesce(value, Expression.Constant(0)) : value, type);
    }

    private static int StateNumber(Type? stateType, CellState state)
    {
        if (stateType is not { IsEnum: true }) return (int)state;
        return Enum.TryParse(stateType, state.ToString(), ignoreCase: true, out var constant)
            ? Convert.ToInt32(constant)
            : throw new UnusableException($"{stateType.Name} needs Hidden, Flagged and Revealed. {UseOurs}");
    }
}
