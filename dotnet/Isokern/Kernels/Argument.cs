using Isokern.Reflection;

namespace Isokern;

/// <summary>What <see cref="Kernel.Launch"/> takes. Numbers and arrays of them convert to it; a struct or an enum needs <see cref="Of{T}(T)"/>.</summary>
public readonly unsafe struct Argument
{
    private readonly object? _content;
    private readonly ik_type _type;
    // 0 unless the content is an array of the host's.
    private readonly int _elementSize;

    private Argument(object? content, ik_type type = IK_VOID, int elementSize = 0) => (_content, _type, _elementSize) = (content, type, elementSize);

    public static implicit operator Argument(DeviceArray array) => new(array);
    public static implicit operator Argument(bool value) => Of(value);
    public static implicit operator Argument(byte value) => Of(value);
    public static implicit operator Argument(sbyte value) => Of(value);
    public static implicit operator Argument(short value) => Of(value);
    public static implicit operator Argument(ushort value) => Of(value);
    public static implicit operator Argument(int value) => Of(value);
    public static implicit operator Argument(uint value) => Of(value);
    public static implicit operator Argument(long value) => Of(value);
    public static implicit operator Argument(ulong value) => Of(value);
    public static implicit operator Argument(float value) => Of(value);
    public static implicit operator Argument(double value) => Of(value);

    public static implicit operator Argument(Array array)
    {
        Type element = array.GetType().GetElementType()!;
        ik_type type = NumberTypes.Of(element);
        return type != IK_VOID ? new(array, type, type.Size()) : throw new ArgumentException($"pass an array of {Names.Of(element)} through Argument.Of");
    }

    public static Argument Of<T>(T value) where T : unmanaged => new(new ReadOnlySpan<byte>(&value, sizeof(T)).ToArray(), NumberType<T>.Value);

    public static Argument Of<T>(T[] array) where T : unmanaged => new(array, NumberType<T>.Value, sizeof(T));

    public static Argument Of<T>(T[,] array) where T : unmanaged => new(array, NumberType<T>.Value, sizeof(T));

    public static Argument Of<T>(T[,,] array) where T : unmanaged => new(array, NumberType<T>.Value, sizeof(T));

    internal void PassTo(KernelLaunch launch, int rank)
    {
        if (_content is null) throw new ArgumentException("an argument is null");
        if (_content is DeviceArray resident) launch.PassWithExtents(resident, rank);
        else if (_elementSize != 0) launch.PassHostArray((Array)_content, _type, _elementSize, rank);
        else launch.PassBytes((byte[])_content, _type);
    }
}
