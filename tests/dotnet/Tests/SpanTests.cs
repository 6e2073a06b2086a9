using System.Runtime.InteropServices;

namespace Isokern.Tests;

public static class SpanTests
{
    private static readonly float[] s_weights = [0.25f, 0.5f, 0.25f];
    private static readonly int[,] s_square = { { 1, 2 }, { 3, 4 } };
    private static readonly int[] s_changing = [1, 2, 3], s_results = new int[3];
    private static readonly (int Low, double High) s_limits = (2, 5.5);

    [Test]
    public static void StackallocStartsZeroEachTime()
    {
        static int Mark(int place)
        {
            Span<int> marks = stackalloc int[100];
            marks[place]++;
            int total = 0;
            foreach (int mark in marks) total += mark;
            return total;
        }
        Agrees(5, i =>
        {
            int total = 0;
            for (int k = 0; k < i; k++) total += Mark(k * 20);
            return total;
        });
    }

    [Test]
    public static void SpansSliceFillAndCopy() => Agrees(6, i =>
    {
        Span<int> all = stackalloc int[] { 1, 2, 3, 4, 5, 6, 7, 8 };
        Span<(byte, float)> pairs = stackalloc (byte, float)[3];
        pairs[i % 3].Item2 = 2;
        all.Slice(i, 2).Fill(9);
        all[..4].CopyTo(all[(i % 3)..]);
        all[(i % 2 + 3)..].CopyTo(all[2..]);
        all[^2..].Reverse();
        all[6..7].Clear();
        long digits = 0;
        for (Span<int> rest = all; !rest.IsEmpty; rest = rest[1..]) digits = digits * 10 + rest[0];
        return (digits, all[^1], pairs[1]);
    });

    [Test]
    public static void SpansCoverArraysOfEitherKind()
    {
        static int Total(Span<int> values)
        {
            int total = 0;
            foreach (ref readonly int value in values) total += value;
            return total;
        }
        int[] plain = [1, 2, 3, 4, 5, 6];
        Agrees(3, i => (Total(plain), Total(plain.AsSpan(2 * i, 2)), Total(new Span<int>(plain, i, 1)), Total(default), plain[^1]));
        using var resident = DeviceArray.From(plain);
        Compute.For(3, row => resident.AsSpan(2 * row, 2).Reverse());
        Assert.AreEqual(new[] { 21, 19 }, OnDevice(2, i => Total(resident.AsSpan()[i..])));
        Assert.AreEqual(new[] { 2, 1, 4, 3, 6, 5 }, resident.ToArray());
    }

    [Test]
    public static void SpansCanBeCastPinnedAndSearched()
    {
        byte[] bytes = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
        int[] words = [5, -1, 7];
        Agrees(3, i => (MemoryMarshal.Cast<byte, int>(bytes.AsSpan(i))[1], MemoryMarshal.AsBytes(words.AsSpan())[4 * i]));
        Agrees(3, i =>
        {
            unsafe
            {
                fixed (int* first = words, last = words.AsSpan(2)) return first[i] + *last;
            }
        });
#if NET
        Agrees(9, i => (words.AsSpan().IndexOf(i), words.AsSpan().Contains(i)));
#endif
    }

    [Test]
    public static void BuffersMayBeSwappedInALoop() => Agrees(6, i =>
    {
        Span<int> now = stackalloc int[4], next = stackalloc int[4];
        now[0] = 1;
        for (int step = 0; step < i; step++)
        {
            for (int k = 0; k < 4; k++) next[k] = now[k] + (k > 0 ? now[k - 1] : 0);
            Span<int> spare = now;
            now = next;
            next = spare;
        }
        return (now[1], now[2], now[3]);
    });

    [Test]
    public static void ASpanIsCheckedLikeAnArray()
    {
        Agrees([-1, 0, 3, 4], (int i) => (stackalloc int[4])[i]);
        int[] plain = new int[4];
        foreach ((int start, int length) in new[] { (3, 2), (-1, 1), (5, 0), (1, -1), (1, int.MaxValue) })
            StringAssert.Contains($"sliced {length} elements at {start} from 4", Assert.Throws<IndexOutOfRangeException>(() => OnDevice(1, _ => plain.AsSpan(start, length).Length)).Message);
    }

    [Test]
    public static void StaticTablesAreRead()
    {
        Agrees(17, i => (s_weights[i % 3], s_weights.Length, s_square[i & 1, i >> 1 & 1], s_limits.High * s_limits.Low, s_limits));
#if NET
        // Debian's Mono cannot index a ReadOnlySpan even on the host.
        Agrees(4, i => ((ReadOnlySpan<double>)[0.5, 1.5, -2])[i]);
        Agrees(17, i => "0123456789abcdef"u8[i]);
        Agrees(4, i =>
        {
            float total = 0;
            foreach (float weight in ((ReadOnlySpan<float>)s_weights)[i..]) total += weight;
            return total;
        });
#endif
    }

    [Test]
    public static void AReadonlyArrayWhoseElementsChangeIsNeverStale()
    {
        for (int round = 0; round < 3; round++)
        {
            s_changing[1] = round;
            Agrees(3, i => s_changing[i]);
        }
        Compute.For(3, i => s_results[i] = i + 5);
        Assert.AreEqual(new[] { 5, 6, 7 }, s_results);
        float[] other = [7, 8, 9];
        Agrees(3, i => (i == 1 ? other : s_weights)[i]);
    }

    [Test]
    public static void RectangularArraysKeepTheirOrder()
    {
        int[,] matrix = { { 1, 2, 3 }, { 4, 5, 6 } };
        Assert.AreEqual(new[] { 6, 15 }, OnDevice(2, row => matrix[row, 0] + matrix[row, 1] + matrix[row, 2]));
        Agrees(1, _ =>
        {
            int digits = 0;
            foreach (int n in matrix) digits = digits * 10 + n;
            return (digits, matrix.Length, matrix.Rank);
        });
        // Each index has its own bounds, though this one is inside the array.
        Agrees(4, column => matrix[0, column]);
        int[,,] box = new int[2, 3, 4];
        Compute.For(2, 3, 4, (z, y, x) => box[z, y, x] = 100 * z + 10 * y + x);
        Assert.AreEqual((123, 20), (box[1, 2, 3], box[0, 2, 0]));
    }
}
