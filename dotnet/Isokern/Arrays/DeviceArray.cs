using Isokern.Reflection;

namespace Isokern;

/// <summary>Elements that follow the kernels which use them. They are copied only when the other side has changed them.</summary>
public abstract unsafe class DeviceArray : IDisposable
{
    private protected DeviceArray(ArrayHandle handle, long[] extents) =>
        (Handle, Extents, LongLength) = (handle, extents, extents.Aggregate(1L, (a, b) => a * b));

    /// <summary>Of all its elements.</summary>
    public int Length => checked((int)LongLength);
    public long LongLength { get; }
    public int Rank => Extents.Length;
    public abstract Type ElementType { get; }
    /// <summary>How often it, or a slice of it, has been copied to a GPU.</summary>
    public long Uploads => Count(ik_counter.IK_COUNT_UPLOADS);
    public long Downloads => Count(ik_counter.IK_COUNT_DOWNLOADS);

    internal ArrayHandle Handle { get; }
    internal long[] Extents { get; }
    internal abstract int ElementSize { get; }
    internal abstract ik_type NumberType { get; }

    /// <summary>A copy of the values.</summary>
    public static DeviceArray<T> From<T>(T[] values) where T : unmanaged => new(values ?? throw new ArgumentNullException(nameof(values)));

    /// <inheritdoc cref="From{T}(T[])"/>
    public static DeviceArray<T> From<T>(ReadOnlySpan<T> values) where T : unmanaged => new(values);

    /// <inheritdoc cref="From{T}(T[])"/>
    public static DeviceArray2D<T> From<T>(T[,] values) where T : unmanaged => new(values);

    /// <inheritdoc cref="From{T}(T[])"/>
    public static DeviceArray3D<T> From<T>(T[,,] values) where T : unmanaged => new(values);

    /// <summary>Brings it to the current device, as a launch would.</summary>
    public void Prefetch()
    {
        using Lease array = Handle.Borrow(), queue = (DeviceQueue.Current ?? Device.Current.DefaultQueue).Handle.Borrow();
        Native.ik_array_prefetch(array, queue).Check();
    }

    /// <summary>Frees it now, and not at some collection. Its slices and its pending launches are unharmed.</summary>
    public void Dispose()
    {
        Handle.Dispose();
        GC.SuppressFinalize(this);
    }

    /// <summary>The rank that a kernel can rely on for a variable of the type. Null unless that is a DeviceArray&lt;T&gt;.</summary>
    internal static int? RankOf(Type type) => !type.IsGenericType ? null
        : type.GetGenericTypeDefinition() is var open && open == typeof(DeviceArray<>) ? 1
        : open == typeof(DeviceArray2D<>) ? 2
        : open == typeof(DeviceArray3D<>) ? 3
        : null;

    private protected static ArrayHandle Allocate(long[] extents, int elementSize)
    {
        if (extents.Any(extent => extent < 0)) throw new ArgumentOutOfRangeException(nameof(extents), extents.Min(), "an array cannot have a negative length");
        long bytes = extents.Aggregate((long)elementSize, (a, b) => checked(a * b));
        Native.ik_array_create((ulong)bytes, out ik_array array).Check();
        return new ArrayHandle(array, bytes);
    }

    private protected ArrayHandle SliceHandle(long start, long length)
    {
        if (start < 0 || length < 0 || length > LongLength - start)
            throw new ArgumentOutOfRangeException(nameof(start), $"cannot take {length} elements at {start} from an array of {LongLength}");
        using Lease whole = Handle.Borrow();
        Native.ik_array_slice(whole, (ulong)(start * ElementSize), (ulong)(length * ElementSize), out ik_array slice).Check();
        return new ArrayHandle(slice, 0);
    }

    internal Guard Acquire(ik_host_access access)
    {
        using Lease array = Handle.Borrow();
        void* memory;
        ik_guard guard;
        Native.Raw.ik_array_acquire(array, access, &memory, &guard).Check();
        return new Guard(guard, memory);
    }

    /// <summary>Copies all the bytes in, or out.</summary>
    internal void Transfer(void* host, bool isInward)
    {
        long bytes = LongLength * ElementSize;
        using Guard guard = Acquire(isInward ? ik_host_access.IK_HOST_OVERWRITE : ik_host_access.IK_HOST_READ);
        if (bytes != 0) Buffer.MemoryCopy(isInward ? host : guard.Memory, isInward ? guard.Memory : host, bytes, bytes);
    }

    public override string ToString() => $"DeviceArray<{Names.Of(ElementType)}>[{string.Join(", ", Extents)}]";

    private long Count(ik_counter counter)
    {
        using Lease array = Handle.Borrow();
        return (long)Native.ik_array_count(array, counter);
    }

    /// <summary>Keeps the host's copy alive and current.</summary>
    internal readonly struct Guard(ik_guard handle, void* memory) : IDisposable
    {
        public void* Memory { get; } = memory;

        public void Dispose() => Native.Raw.ik_guard_release(handle);
    }
}
