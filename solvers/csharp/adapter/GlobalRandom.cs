using System.Reflection;

namespace Sweepbench.Adapter;

/// <summary>Seeds Random.Shared on this thread, which has no API for it.</summary>
internal static class GlobalRandom
{
    private static readonly FieldInfo? Generator =
        Random.Shared.GetType().GetField("t_random", BindingFlags.NonPublic | BindingFlags.Static);

    public static void Seed(int seed)
    {
        _ = Random.Shared.Next(); // A thread gets its generator on first use.
        // On a runtime that keeps its generator elsewhere, it stays unseeded.
        if (Generator?.GetValue(null) is not { } generator) return;
        var seeds = new Random(seed);
        foreach (var word in generator.GetType().GetFields(BindingFlags.NonPublic | BindingFlags.Instance))
            if (word.FieldType == typeof(ulong))
                word.SetValue(generator, (ulong)seeds.NextInt64());
    }
}
