using Isokern.Import.Library;

namespace Isokern;

/// <summary>A place or a size. X goes with a kernel's last index, Y with the one before, and Z with the first of three.</summary>
public readonly record struct Dim3(int X, int Y, int Z);

/// <summary>For kernels whose <see cref="Grid"/> has groups.</summary>
public static class Group
{
    /// <summary>The item's place in its group.</summary>
    public static Dim3 LocalIndex => new((int)Primitives.LocalIndex(0), (int)Primitives.LocalIndex(1), (int)Primitives.LocalIndex(2));
    /// <summary>The group's place in the grid.</summary>
    public static Dim3 Index => new((int)Primitives.GroupIndex(0), (int)Primitives.GroupIndex(1), (int)Primitives.GroupIndex(2));
    public static Dim3 Size => new((int)Primitives.GroupSize(0), (int)Primitives.GroupSize(1), (int)Primitives.GroupSize(2));
    public static Dim3 Count => new((int)Primitives.GroupCount(0), (int)Primitives.GroupCount(1), (int)Primitives.GroupCount(2));

    /// <summary>An array of constant length that the group shares. Each call in the source has its own, which starts unspecified.</summary>
    public static T[] Shared<T>(int length) where T : unmanaged => Primitives.SharedArray<T[]>(length);

    /// <inheritdoc cref="Shared{T}(int)"/>
    public static T[,] Shared<T>(int rows, int columns) where T : unmanaged => Primitives.SharedArray<T[,]>(rows, columns);

    /// <summary>The bytes of <see cref="Grid.WithSharedBytes"/>.</summary>
    public static T[] DynamicShared<T>() where T : unmanaged => Primitives.DynamicSharedArray<T>();

    /// <summary>Waits for the group, whose items then see each other's stores. Those that have returned count as arrived.</summary>
    [Operation("barrier")]
    public static void Barrier() => throw Primitives.OnHost;

    /// <summary>A barrier that also counts the items for which the condition holds.</summary>
    public static int BarrierCount(bool condition) => (int)Primitives.BarrierCount(condition);

    public static bool BarrierAny(bool condition) => BarrierCount(condition) != 0;

    public static bool BarrierAll(bool condition) => BarrierCount(!condition) == 0;
}
