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

/// <summary>32 consecutive items of a group, on every device. The members are the lanes that take part.</summary>
public static class Warp
{
    public const int Size = 32;
    public const uint AllLanes = uint.MaxValue;

    public static int Lane => PlaceInGroup % Size;
    /// <summary>The warp's place in its group.</summary>
    public static int Index => PlaceInGroup / Size;

    private static int PlaceInGroup => Group.LocalIndex.X + Group.Size.X * (Group.LocalIndex.Y + Group.Size.Y * Group.LocalIndex.Z);

    /// <summary>Another lane's value, which must be a number.</summary>
    public static T Shuffle<T>(T value, int lane, uint members = AllLanes) where T : unmanaged =>
        Primitives.Shuffle(members, value, (uint)lane, Native.IK_SHUFFLE_FROM_LANE);

    /// <summary>The value of a lower lane. One with no such lane gets its own.</summary>
    public static T ShuffleUp<T>(T value, int distance, uint members = AllLanes) where T : unmanaged =>
        Primitives.Shuffle(members, value, (uint)distance, Native.IK_SHUFFLE_UP);

    /// <summary>The value of a higher lane. One with no such lane gets its own.</summary>
    public static T ShuffleDown<T>(T value, int distance, uint members = AllLanes) where T : unmanaged =>
        Primitives.Shuffle(members, value, (uint)distance, Native.IK_SHUFFLE_DOWN);

    public static T ShuffleXor<T>(T value, int bits, uint members = AllLanes) where T : unmanaged =>
        Primitives.Shuffle(members, value, (uint)bits, Native.IK_SHUFFLE_XOR);

    /// <summary>A bit for each lane where the condition holds.</summary>
    public static uint Ballot(bool condition, uint members = AllLanes) => Primitives.Ballot(members, condition);

    public static bool Any(bool condition, uint members = AllLanes) => Ballot(condition, members) != 0;

    public static bool All(bool condition, uint members = AllLanes) => Ballot(!condition, members) == 0;

    /// <summary>A bit for each lane that has the same integer.</summary>
    public static uint Match<T>(T value, uint members = AllLanes) where T : unmanaged => Primitives.Match(members, value);

    public static void Sync(uint members = AllLanes) => Primitives.WarpSync(members);
}
