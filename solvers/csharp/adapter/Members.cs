using System.Reflection;

namespace Sweepbench.Adapter;

/// <summary>The properties and fields of a type that the solver declares, by name in any case.</summary>
internal sealed class Members
{
    public const BindingFlags Instance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    private static readonly Dictionary<Type, Members> Cache = new();
    private readonly Dictionary<string, MemberInfo> byName = new(StringComparer.OrdinalIgnoreCase);

    private Members(Type type)
    {
        foreach (var property in type.GetProperties(Instance))
            if (property.CanRead && property.GetIndexParameters().Length == 0)
                byName.TryAdd(property.Name, property);
        foreach (var field in Fields(type))
            byName.TryAdd(field.Name, field);
    }

    public static Members Of(Type type) =>
        Cache.TryGetValue(type, out var members) ? members : Cache[type] = new Members(type);

    /// <summary>All that an object stores: inherited fields and those behind properties too.</summary>
    public static IEnumerable<FieldInfo> Fields(Type? type) =>
        type is null ? [] : type.GetFields(Instance | BindingFlags.DeclaredOnly).Concat(Fields(type.BaseType));

    /// <summary>The member's value, or null if there is no such member.</summary>
    public object? Read(object target, string name) => byName.GetValueOrDefault(name) switch
    {
        PropertyInfo property => property.GetValue(target),
        FieldInfo field => field.GetValue(target),
        _ => null,
    };

    /// <summary>A list as it is, and one object as a list of one, without any nulls.</summary>
    public static IEnumerable<object> AsEnumerable(object? value) => value switch
    {
        null => [],
        System.Collections.IEnumerable items and not string => items.OfType<object>(),
        _ => new[] { value },
    };
}
