using System.Collections.Concurrent;
using Cudafy.Host;

namespace Cudafy;

/// <summary>The bytes of a type that holds no references, which lie on a device as they do here.</summary>
internal abstract unsafe class PlainData
{
    private static readonly ConcurrentDictionary<Type, PlainData> s_known = new();

    public abstract int Size { get; }

    public static bool Holds(Type type) => !Layout.Of(type).HasReferences;

    public static PlainData Of(Type type) => s_known.GetOrAdd(type, static type => Holds(type)
        ? (PlainData)Activator.CreateInstance(typeof(Typed<>).MakeGenericType(type))!
        : throw new CudafyHostException($"{Names.Of(type)} holds references, so it cannot go to a device"));

    public static int SizeOf<T>() => Known<T>.Size != 0 ? Known<T>.Size : Of(typeof(T)).Size;

    /// <summary>The elements of an array of up to three dimensions, in memory order.</summary>
    public static Span<T> Elements<T>(Array array) => array switch
    {
        { Length: 0 } => default,
        T[] row => row,
        T[,] rows => SpanAt(ref rows[0, 0], rows.Length),
        _ => SpanAt(ref ((T[,,])array)[0, 0, 0], array.Length),
    };

    public static int[] ShapeOf(Array array) => [.. Enumerable.Range(0, array.Rank).Select(array.GetLength)];

    public abstract void Write(object boxed, void* destination);

    public abstract byte[] BytesOfElements(Array array);

    private static Span<T> SpanAt<T>(ref T first, int length) => System.Runtime.InteropServices.MemoryMarshal.CreateSpan(ref first, length);

    private static class Known<T>
    {
        public static readonly int Size = Holds(typeof(T)) ? sizeof(T) : 0;
    }

    private sealed class Typed<T> : PlainData
    {
        public override int Size => sizeof(T);

        public override void Write(object boxed, void* destination) => *(T*)destination = (T)boxed;

        public override byte[] BytesOfElements(Array array)
        {
            fixed (T* first = Elements<T>(array)) return new Span<byte>(first, checked(array.Length * Size)).ToArray();
        }
    }
}
