using System.Runtime.CompilerServices;

namespace Cudafy.Host;

/// <summary>
/// Elements on a device. The program knows them by an empty array of their type, so that the host cannot read stale
/// values through it.
/// </summary>
internal sealed unsafe class DeviceView(Allocation allocation, long start, int[] shape, int elementSize, bool isCast)
{
    // An entry outlives its memory, so that a freed array can be told from one of the host's.
    private static readonly ConditionalWeakTable<object, DeviceView> s_byPlaceholder = new();

    public Allocation Allocation { get; } = allocation;
    /// <summary>In bytes, within the allocation.</summary>
    public long Start { get; } = start;
    public int[] Shape { get; } = shape;
    public int ElementSize { get; } = elementSize;
    public long Length { get; } = shape.Aggregate(1L, (product, extent) => product * extent);
    /// <summary>Whether it only borrows the allocation.</summary>
    public bool IsCast { get; } = isCast;
    public bool IsDropped { get; set; }
    public bool IsFreed => IsDropped || Allocation.IsFreed;
    public byte* Address => Allocation.Address + Start;

    public static DeviceView? Of(object? placeholder) =>
        placeholder is not null && s_byPlaceholder.TryGetValue(placeholder, out DeviceView? view) ? view : null;

    /// <summary>Gives back its argument, if that is really the host's.</summary>
    public static Array RequireHost(Array? array) =>
        array is null ? throw new CudafyHostException("the host array is null")
        : array.Length == 0 && Of(array) is not null ? throw new CudafyHostException("a device array was given in place of a host array")
        : array;

    public static Span<T> HostElements<T>(Array array, int offset, int count)
    {
        Failures.RequireRange(offset, count, RequireHost(array).Length, "the host array");
        return PlainData.Elements<T>(array).Slice(offset, count);
    }

    public Array NewPlaceholder<T>()
    {
        var placeholder = Array.CreateInstance(typeof(T), new int[Shape.Length]);
        s_byPlaceholder.Add(placeholder, this);
        return placeholder;
    }

    public byte* AddressOf(long offset, long count)
    {
        Failures.RequireRange(offset, count, Length, "the device array");
        return Address + offset * ElementSize;
    }
}
