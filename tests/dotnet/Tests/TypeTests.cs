using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Helpers;

namespace Isokern.Tests;

public static unsafe class TypeTests
{
    private record struct Point(int X, float Y)
    {
        public void Move(int by) => X += by;

        public static Point operator +(Point a, Point b) => new(a.X + b.X, a.Y + b.Y);
    }

    private readonly record struct Segment(Point From, Point To, bool IsOpen, DayOfWeek Day);

    private record struct Padded(byte A, double B, short C, bool D);

    private struct Tagged
    {
        public fixed int C[3];
        public int Id;
    }

    [StructLayout(LayoutKind.Explicit)]
    private struct Word
    {
        [FieldOffset(0)] public float Real;
        [FieldOffset(0)] public uint Bits;
        [FieldOffset(2)] public byte Third;
    }

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    private record struct Tight(byte A, double B, int C);

    [Test]
    public static void StructsAreValues() => Agrees(9, i =>
    {
        Point a = new(i, 0.5f), b = a;
        b.Move(3);
        var segment = new Segment(a, a + b, i % 2 == 0, (DayOfWeek)(i % 7));
        var (from, _, _, _) = segment;
        from.Y++;
        return (segment with { From = from }, a == b, segment == new Segment(a, new Point(7, 1), true, DayOfWeek.Tuesday), default(Point));
    });

    [Test]
    public static void ElementsAreCopiedOrReferredToAsWritten()
    {
        var a = new Tagged[2];
        Compute.For(1, _ =>
        {
            for (int k = 0; k < 3; k++) a[0].C[k] = 4 + k;
            a[0].Id = 7;
            Tagged t = a[0];
            t.C[a[0].Id - 6] = 50;
            a[1] = t;
            ref Tagged first = ref a[0];
            first.Id = 8;
        });
        Assert.AreEqual(new[] { 4, 5, 6, 8, 4, 50, 6, 7 }, MemoryMarshal.Cast<Tagged, int>(a).ToArray());
    }

    [Test]
    public static void ArgumentsArriveUnchanged()
    {
        (byte small, Padded padded, float real, long large, bool flag, char letter) = (200, new Padded(1, 0.1, -3, true), 1.5f, 1L << 40, true, 'σ');
        (byte, long, short) reordered = (1, -2, 3);
        Tight tight = new(9, 0.25, -7);
        int? present = 4, absent = null;
        Agrees(2, _ => (small, padded, real, large, flag, letter, padded.C, reordered, tight, tight.B, present ?? 0, absent ?? -1, large.CompareTo(5L)));
    }

    [Test]
    public static void ACapturedBufferCanBeIndexed()
    {
        var holder = new Tagged[1];
        for (int k = 0; k < 3; k++) holder[0].C[k] = 10 * k + 1;
        int[] got = new int[3];
        Compute.For(3, static (int i, Tagged tagged, int[] got) => got[i] = tagged.C[2 - i], holder[0], got);
        Assert.AreEqual(new[] { 21, 11, 1 }, got);
    }

    [Test]
    public static void UnionsAndPackedStructsKeepTheirLayout()
    {
        Agrees([1f, -2.5f, 1e-3f], (float x) =>
        {
            var word = new Word { Real = x };
            uint bits = word.Bits;
            word.Third ^= 1;
            return (bits, word.Real, new Word { Bits = bits }.Third);
        });
        static void Halve(ref double x) => x /= 2;
        Tight[] tight = [new(1, 3, -4), new(5, 7, 8), new(9, 11, 12)];
        Compute.For(3, i => tight[i] = tight[i] with { B = tight[i].B + tight[i].C });
        Assert.AreEqual(new Tight[] { new(1, -1, -4), new(5, 15, 8), new(9, 23, 12) }, tight);
        var fields = new TightFields[3];
        fields[1].B = 3;
        Compute.For(3, i => Halve(ref fields[i].B));
        Assert.AreEqual((0, 1.5), ((int)fields[1].A, fields[1].B));
    }

    [Test]
    public static void NullablesAndTuplesWork() => Agrees(6, i =>
    {
        int? maybe = i % 2 == 0 ? i : null;
        var pair = (Left: maybe + 1, Right: (i, 2.5));
        return (pair.Left.GetValueOrDefault(-1), maybe > 1, maybe is int n ? n : 9, pair.Right == (2, 2.5), pair.Right.Equals((3, 2.5)));
    });

    [Test]
    public static void GenericsAndOtherAssembliesAreRead()
    {
        static T Larger<T>(T a, T b) where T : IComparable<T> => a.CompareTo(b) > 0 ? a : b;
        static int Kind<T>(T value) where T : new() => typeof(T) == typeof(float) ? (int)(float)(object)value! : value is long wide ? (int)wide * 2 : new T() is Point ? -1 : -2;
        Agrees(9, i =>
        {
            Point a = new(i, 1), b = new(2, 2);
            Elsewhere.Swap(ref a, ref b);
            return (a, Elsewhere.TwiceTheArea(new Square(i)) + Elsewhere.TwiceTheArea(new Triangle(i, 3)), Elsewhere.Prime(i), Larger(i, 4), Larger(2.5, i), Kind(1.5f * i), Kind((long)i), Kind(b));
        });
    }

    [Test]
    public static void AReferenceMayBeChosenAtRunTime()
    {
        static ref int Smaller(ref int a, ref int b) => ref a < b ? ref a : ref b;
        Agrees(9, i =>
        {
            int a = i, b = 4, c = 0;
            Smaller(ref a, ref b) += 100;
            ref int walker = ref c;
            for (int k = 0; k < i; k++)
            {
                walker++;
                walker = ref k % 2 == 0 ? ref a : ref b;
            }
            return (a, b, c);
        });
        int[] x = [1, 9, 3], y = [5, 2, 7];
        Compute.For(3, i => Smaller(ref x[i], ref y[i]) = 0);
        Assert.AreEqual(new[] { 0, 9, 0, 5, 0, 7 }, x.Concat(y));
    }

    [Test]
    public static void PointersWalkOverArraysAndLocals()
    {
        float[] x = [1, 2, 3, 4];
        Agrees(4, i =>
        {
            float* window = stackalloc float[4];
            fixed (float* first = &x[0])
                for (int k = 0; k <= i; k++) window[k] = *(first + k);
            float total = 0;
            for (float* p = window; p < window + 4; p++) total += *p;
            return (total, *(int*)&total, sizeof(Padded));
        });
    }

#if NET
    [InlineArray(4)]
    private struct Four
    {
        private float _first;
    }

    [Test]
    public static void GenericMathAndInlineArraysWork()
    {
        static T Cubic<T>(T x) where T : System.Numerics.INumber<T> => T.Abs(x * x * x - T.CreateChecked(5)) + T.Max(x, T.One);
        static T Hypotenuse<T>(T a) where T : System.Numerics.IRootFunctions<T> => T.Sqrt(a * a + T.One);
        Agrees(9, i => (Cubic(i), Cubic(i * 0.5f), Cubic((long)i), Hypotenuse((double)i), (float)(Half)(i / 3f), (Int128)i << 70 > long.MaxValue));
        Agrees(4, i =>
        {
            Four four = default;
            four[i] = 2;
            four[3] += 1;
            float total = 0;
            foreach (float x in four) total = 3 * total + x;
            return (total, Unsafe.BitCast<float, int>(total), Unsafe.As<float, uint>(ref total), Unsafe.Add(ref four[0], i));
        });
    }
#endif

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    private struct TightFields
    {
        public byte A;
        public double B;
    }
}
