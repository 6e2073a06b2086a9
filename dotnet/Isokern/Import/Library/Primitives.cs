namespace Isokern.Import.Library;

/// <summary>In a kernel, the method is this operation of the IR. Its last few arguments are the immediates.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class OperationAttribute(string name, int immediates = 0) : Attribute
{
    public string Name { get; } = name;
    public int Immediates { get; } = immediates;
}

/// <summary>What only a kernel can do. The public classes are written over these.</summary>
internal static class Primitives
{
    public const int Relaxed = (int)Native.IK_RELAXED, Acquire = (int)Native.IK_ACQUIRE, Release = (int)Native.IK_RELEASE, Sequential = (int)Native.IK_SEQUENTIAL;
    public const int DeviceScope = (int)Native.IK_SCOPE_DEVICE;

    public static InvalidOperationException OnHost => new("this can be used only inside a kernel");

    [Operation("index", 1)] public static long Index(int axis) => throw OnHost;
    [Operation("local_index", 1)] public static long LocalIndex(int axis) => throw OnHost;
    [Operation("group_index", 1)] public static long GroupIndex(int axis) => throw OnHost;
    [Operation("group_size", 1)] public static long GroupSize(int axis) => throw OnHost;
    [Operation("group_count", 1)] public static long GroupCount(int axis) => throw OnHost;
    [Operation("barrier_count")] public static uint BarrierCount(bool condition) => throw OnHost;
    [Operation("warp_sync")] public static void WarpSync(uint members) => throw OnHost;
    [Operation("shuffle", 1)] public static T Shuffle<T>(uint members, T value, uint lane, int mode) => throw OnHost;
    [Operation("ballot")] public static uint Ballot(uint members, bool condition) => throw OnHost;
    [Operation("match")] public static uint Match<T>(uint members, T value) => throw OnHost;
    [Operation("atomic_add", 2)] public static T AtomicAdd<T>(ref T target, T value, int order = Relaxed, int scope = DeviceScope) => throw OnHost;
    [Operation("atomic_min", 2)] public static T AtomicMin<T>(ref T target, T value, int order = Relaxed, int scope = DeviceScope) => throw OnHost;
    [Operation("atomic_max", 2)] public static T AtomicMax<T>(ref T target, T value, int order = Relaxed, int scope = DeviceScope) => throw OnHost;
    [Operation("atomic_and", 2)] public static T AtomicAnd<T>(ref T target, T value, int order = Relaxed, int scope = DeviceScope) => throw OnHost;
    [Operation("atomic_or", 2)] public static T AtomicOr<T>(ref T target, T value, int order = Relaxed, int scope = DeviceScope) => throw OnHost;
    [Operation("atomic_xor", 2)] public static T AtomicXor<T>(ref T target, T value, int order = Relaxed, int scope = DeviceScope) => throw OnHost;
    [Operation("atomic_exchange", 2)] public static T AtomicExchange<T>(ref T target, T value, int order = Relaxed, int scope = DeviceScope) => throw OnHost;
    [Operation("atomic_cas", 2)] public static T AtomicCas<T>(ref T target, T expected, T value, int order = Relaxed, int scope = DeviceScope) => throw OnHost;
    [Operation("popcount")] public static T PopCount<T>(T bits) => throw OnHost;
    [Operation("countl_zero")] public static T LeadingZeros<T>(T bits) => throw OnHost;
    [Operation("mul_high")] public static T MultiplyHigh<T>(T a, T b) => throw OnHost;
    [Operation("fma")] public static T Fma<T>(T a, T b, T c) => throw OnHost;
    [Operation("logb")] public static T Logb<T>(T x) => throw OnHost;
    [Operation("round")] public static T RoundAway<T>(T x) => throw OnHost;

    /// <summary>TArray is an array type, which takes as many of the extents as it has dimensions.</summary>
    public static TArray SharedArray<TArray>(int first, int second = 0, int third = 0) => throw OnHost;

    public static T[] DynamicSharedArray<T>() => throw OnHost;

    /// <summary>False if they lie in different kinds of memory.</summary>
    public static bool IsBefore<T>(in T a, in T b) => throw OnHost;
}
