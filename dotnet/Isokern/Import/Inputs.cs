using System.Runtime.InteropServices;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>A value that each launch passes. Kind is Array, DeviceArray, or the type of plain data.</summary>
internal sealed record Input(HostPath Path, Type Kind, int ElementSize = 0, int Rank = 0);

/// <summary>That a reference is still null, or to an object of the same type, or to a delegate of the same method.</summary>
internal sealed class Assumption(HostPath path, object? instance)
{
    private readonly Type? _type = instance?.GetType();
    private readonly DelegateKey _key = instance is Delegate body ? DelegateKey.Of(body) : default;

    public HostPath Path { get; } = path;

    public bool HoldsFor(object? now) => now?.GetType() == _type && (now is not Delegate body || DelegateKey.Of(body) == _key);
}

/// <summary>An array whose elements were copied into the code. Readonly protects only the field, so they can still change.</summary>
internal sealed class Table
{
    private readonly Array _array;

    public Table(Array array, int elementSize)
    {
        if (Enumerable.Range(0, array.Rank).Any(axis => array.GetLowerBound(axis) != 0)) throw new Refusal("an array whose indices do not start at 0");
        if (array.LongLength * elementSize > 16 << 20) throw new Refusal("a table of more than 16 MiB", "pass it as an argument");
        (_array, Bytes) = (array, new byte[array.Length * elementSize]);
        Compare(copiesFirst: true);
    }

    public byte[] Bytes { get; }
    public bool IsUnchanged => Compare(copiesFirst: false);

    /// <summary>The kernel could then write it under that other name.</summary>
    public bool IsAlsoIn(Launching.ArgumentList list) => list.Holds(_array);

    private unsafe bool Compare(bool copiesFirst)
    {
        var pin = GCHandle.Alloc(_array, GCHandleType.Pinned);
        var now = new ReadOnlySpan<byte>((void*)pin.AddrOfPinnedObject(), Bytes.Length);
        if (copiesFirst) now.CopyTo(Bytes);
        bool isSame = now.SequenceEqual(Bytes);
        pin.Free();
        return isSame;
    }
}
