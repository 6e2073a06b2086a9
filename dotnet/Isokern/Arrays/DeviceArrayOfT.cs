using System.Runtime.InteropServices;
using Isokern.Reflection;

namespace Isokern;

/// <inheritdoc/>
public unsafe partial class DeviceArray<T> : DeviceArray, IArrayOperand<T> where T : unmanaged
{
    /// <summary>It is all zeros, and takes no memory until it is used.</summary>
    public DeviceArray(long length) : this(Allocate([length], sizeof(T)), [length]) { }

    /// <summary>A copy of the values.</summary>
    public DeviceArray(ReadOnlySpan<T> values) : this(values.Length) => CopyFrom(values);

    internal DeviceArray(ArrayHandle handle, long[] extents) : base(handle, extents) { }

    public override Type ElementType => typeof(T);

    internal override int ElementSize => sizeof(T);
    internal override ik_type NumberType => NumberType<T>.Value;

    // A reference that the host kept could be written after the next upload, and only a GPU would miss that.
    private protected static InvalidOperationException OnHost =>
        new("only a kernel can index a DeviceArray; on the host use ToArray(), Read(), Write(), Get() or Set()");

    /// <summary>For kernels. It counts through all the elements, whatever the rank.</summary>
    public ref T this[int index] => throw OnHost;

    /// <inheritdoc cref="this[int]"/>
    public ref T this[long index] => throw OnHost;

    /// <summary>For kernels. The host gets its spans from <see cref="Read"/> and <see cref="Write"/>.</summary>
    public Span<T> AsSpan() => throw OnHost;

    /// <inheritdoc cref="AsSpan()"/>
    public Span<T> AsSpan(long start, int length) => throw OnHost;

    /// <summary>Until the view is disposed, a launch that writes the array throws.</summary>
    public ReadView<T> Read() => new(this);

    /// <summary>Until the view is disposed, a launch that uses the array throws.</summary>
    public WriteView<T> Write() => new(this, ik_host_access.IK_HOST_WRITE);

    /// <summary>As <see cref="Write"/>, with the old contents unspecified, which can save a download.</summary>
    public WriteView<T> Overwrite() => new(this, ik_host_access.IK_HOST_OVERWRITE);

    public T Get(long index)
    {
        using Guard guard = Acquire(ik_host_access.IK_HOST_READ);
        return ((T*)guard.Memory)[Checked(index)];
    }

    public void Set(long index, T value)
    {
        using Guard guard = Acquire(ik_host_access.IK_HOST_WRITE);
        ((T*)guard.Memory)[Checked(index)] = value;
    }

    public T[] ToArray()
    {
        var values = new T[Length];
        CopyTo(values);
        return values;
    }

    public Task<T[]> ToArrayAsync() => Task.Run(ToArray);

    public void CopyTo(Span<T> destination)
    {
        if (destination.Length < LongLength) throw new ArgumentException($"{LongLength} elements do not fit in {destination.Length}", nameof(destination));
        fixed (T* first = destination) Transfer(first, isInward: false);
    }

    public void CopyFrom(ReadOnlySpan<T> source)
    {
        if (source.Length != LongLength) throw new ArgumentException($"{source.Length} elements cannot replace {LongLength}", nameof(source));
        fixed (T* first = &MemoryMarshal.GetReference(source)) Transfer(first, isInward: true);
    }

    /// <summary>Shares some of the elements, counted in memory order.</summary>
    public DeviceArray<T> Slice(long start, long length) => new(SliceHandle(start, length), [length]);

    /// <summary>Shares all the elements.</summary>
    public DeviceArray2D<T> Reshape(int rows, int columns) => (DeviceArray2D<T>)Reshaped([rows, columns]);

    /// <inheritdoc cref="Reshape(int, int)"/>
    public DeviceArray3D<T> Reshape(int layers, int rows, int columns) => (DeviceArray3D<T>)Reshaped([layers, rows, columns]);

    /// <summary>The copy is made where the contents are.</summary>
    public DeviceArray<T> Clone()
    {
        using Lease array = Handle.Borrow();
        Native.ik_array_clone(array, out ik_array copy).Check();
        return Adopt(copy, Extents);
    }

    /// <summary>Stores an expression, another array or one value in it, stretched to its shape.</summary>
    public void Assign(ArrayExpression<T> source) => Evaluation.Store(source.Node, this);

    ArrayExpression<T> IArrayOperand<T>.ToExpression() => this;

    /// <summary>Takes over an array that the library has made. No axes at all count as one element.</summary>
    internal static DeviceArray<T> Adopt(ik_array array, long[] extents) =>
        Shaped(new ArrayHandle(array, extents.Aggregate((long)sizeof(T), (a, b) => a * b)), extents);

    internal static DeviceArray<T> Zeros(long[] extents) => Shaped(Allocate(extents, sizeof(T)), extents);

    private static DeviceArray<T> Shaped(ArrayHandle handle, long[] extents) => extents.Length switch
    {
        2 => new DeviceArray2D<T>(handle, extents),
        3 => new DeviceArray3D<T>(handle, extents),
        _ => new DeviceArray<T>(handle, extents.Length == 0 ? [1] : extents),
    };

    private DeviceArray<T> Reshaped(long[] extents) => extents.Min() >= 0 && extents.Aggregate(1L, (a, b) => checked(a * b)) == LongLength
        ? Shaped(SliceHandle(0, LongLength), extents)
        : throw new ArgumentException($"{LongLength} elements cannot take the shape ({string.Join(", ", extents)})");

    private long Checked(long index) =>
        (ulong)index < (ulong)LongLength ? index : throw new ArgumentOutOfRangeException(nameof(index), index, $"the array has {LongLength} elements");
}

/// <summary>Row after row, as in a T[,].</summary>
public sealed unsafe class DeviceArray2D<T> : DeviceArray<T> where T : unmanaged
{
    public DeviceArray2D(int rows, int columns) : this(Allocate([rows, columns], sizeof(T)), [rows, columns]) { }

    public DeviceArray2D(T[,] values) : this(values.GetLength(0), values.GetLength(1))
    {
        fixed (T* first = values) Transfer(first, isInward: true);
    }

    internal DeviceArray2D(ArrayHandle handle, long[] extents) : base(handle, extents) { }

    public int Rows => (int)Extents[0];
    public int Columns => (int)Extents[1];

    /// <summary>For kernels.</summary>
    public ref T this[int row, int column] => throw OnHost;

    public T[,] ToRectangularArray()
    {
        var values = new T[Rows, Columns];
        fixed (T* first = values) Transfer(first, isInward: false);
        return values;
    }
}

/// <summary>Layer after layer, as in a T[,,].</summary>
public sealed unsafe class DeviceArray3D<T> : DeviceArray<T> where T : unmanaged
{
    public DeviceArray3D(int layers, int rows, int columns) : this(Allocate([layers, rows, columns], sizeof(T)), [layers, rows, columns]) { }

    public DeviceArray3D(T[,,] values) : this(values.GetLength(0), values.GetLength(1), values.GetLength(2))
    {
        fixed (T* first = values) Transfer(first, isInward: true);
    }

    internal DeviceArray3D(ArrayHandle handle, long[] extents) : base(handle, extents) { }

    public int Layers => (int)Extents[0];
    public int Rows => (int)Extents[1];
    public int Columns => (int)Extents[2];

    /// <summary>For kernels.</summary>
    public ref T this[int layer, int row, int column] => throw OnHost;

    public T[,,] ToRectangularArray()
    {
        var values = new T[Layers, Rows, Columns];
        fixed (T* first = values) Transfer(first, isInward: false);
        return values;
    }
}
