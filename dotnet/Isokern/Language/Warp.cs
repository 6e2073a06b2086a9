using Isokern.Import.Library;

namespace Isokern;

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
