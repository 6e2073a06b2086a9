using Isokern.Import.Library;

namespace Isokern;

/// <summary>
/// What Interlocked lacks, for kernels: floats, minima and maxima. The target is a number of 32 or 64 bits, in an array or in
/// shared memory. Each gives the old value, and orders no other access.
/// </summary>
public static class Atomic
{
    public static T Add<T>(ref T target, T value) where T : unmanaged => Primitives.AtomicAdd(ref target, value);

    public static T Min<T>(ref T target, T value) where T : unmanaged => Primitives.AtomicMin(ref target, value);

    public static T Max<T>(ref T target, T value) where T : unmanaged => Primitives.AtomicMax(ref target, value);

    public static T And<T>(ref T target, T value) where T : unmanaged => Primitives.AtomicAnd(ref target, value);

    public static T Or<T>(ref T target, T value) where T : unmanaged => Primitives.AtomicOr(ref target, value);

    public static T Xor<T>(ref T target, T value) where T : unmanaged => Primitives.AtomicXor(ref target, value);

    public static T Exchange<T>(ref T target, T value) where T : unmanaged => Primitives.AtomicExchange(ref target, value);

    /// <summary>Stores the value if the target has the comparand's bits.</summary>
    public static T CompareExchange<T>(ref T target, T value, T comparand) where T : unmanaged => Primitives.AtomicCas(ref target, comparand, value);
}
