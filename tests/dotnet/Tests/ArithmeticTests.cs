namespace Isokern.Tests;

public static class ArithmeticTests
{
    private static uint[] UInts => [.. Ints.Select(n => (uint)n)];
    private static ulong[] ULongs => [.. Longs.Select(n => (ulong)n)];

    [Test]
    public static void IntegersWrapAndShiftCountsAreMasked()
    {
        Agrees(Ints, (a, b) => (a + b, a - b, a * b, -a, ~a, a & b, a | b, a ^ b, a << b, a >> b, a >>> b));
        Agrees(Longs, (a, b) => (a + b, a - b, a * b, -a, ~a, a << (int)b, a >> (int)b, a >>> (int)b));
        Agrees(UInts, (a, b) => (a + b, a - b, a * b, -a, a << (int)b, a >> (int)b, a * 3L));
        Agrees(ULongs, (a, b) => (a - b, a * b, a >> (int)b));
    }

    [Test]
    public static void DivisionThrowsAsOnTheHost()
    {
        Agrees(Ints, (a, b) => (a / b, a % b, a / 7, a % -3));
        Agrees(Ints, a => a % -1 == 0 ? 0 : 1);
        Agrees(Longs, (a, b) => (a / b, a % b));
        Agrees(UInts, (a, b) => (a / b, a % b, a / 3));
        Agrees(ULongs, (a, b) => (a / b, a % b));
        Assert.AreEqual(new[] { 4, -1, -3, -1, 2 }, OnDevice(5, i => (i == 0 ? 3 : i == 2 ? -4 : i == 4 ? 6 : 0) is var d && d != 0 ? 12 / d : -1));
    }

    [Test]
    public static void ComparisonsFollowSignsAndNaNs()
    {
        Agrees(Ints, (a, b) => (a < b, a <= b, a > b, a >= b, a == b, a != b, a < (uint)b, (uint)a > (uint)b, (uint)a <= (uint)b));
        Agrees(ULongs, (a, b) => (a < b, a >= b, a > 0, (long)a < (long)b));
        Agrees(Floats, (a, b) => (a < b, a <= b, a > b, a >= b, a == b, a != b, !(a < b), !(a >= b)));
        Agrees(Doubles, (a, b) => (a < b ? 1 : 0) + (a >= b ? 2 : 0) + (!(a > b) ? 4 : 0) + (a <= b || a == -b ? 8 : 0) + (a != b && !(a <= 1) ? 16 : 0));
        Agrees(new[] { false, true }, (a, b) => (a & b, a | b, a ^ b, a == b, a != b, !a, a && !b || b && !a));
    }

    [Test]
    public static void NarrowTypesArePromotedAndCut()
    {
        Agrees(Ints, a => ((byte)a, (sbyte)a, (short)a, (ushort)a, (char)a, (long)a, (ulong)a, (ulong)(uint)a, (long)(uint)a, (long)(nint)a));
        Agrees(Longs, a => ((byte)a, (short)a, (int)a, (uint)a));
        Agrees([.. Ints.Select(n => (byte)n)], (byte a, byte b) => (a + b, a > 100, a >> 1, (float)a, -a, ~a, a += b, ++b));
        Agrees([.. Ints.Select(n => (sbyte)n)], (sbyte a, sbyte b) => (a * b, (byte)a, a >>> 1, (ulong)a));
        Agrees([.. Ints.Select(n => (short)n)], (short a, short b) => (a - b, (ushort)a / 3, a <<= 9));
    }

    [Test]
    public static void NumbersConvertToAndFromFloats()
    {
        Agrees(Ints, a => ((float)a, (double)a, (float)(uint)a, (double)(uint)a));
        Agrees(Longs, a => ((float)a, (double)a, (double)(ulong)a, (float)(ulong)a));
        Agrees(Doubles, a => ((float)a, Math.Abs(a) < 2e9 ? ((int)a, (long)a, (byte)(int)a) : default, a is >= 0 and < 4e9 ? ((uint)a, (ulong)a) : default));
        ulong[] large = [(1UL << 63) + 46341];
        Assert.AreEqual((1UL << 63) + 23 * 2048, OnDevice(1, i => (ulong)(double)large[i])[0]);
        // C# leaves these open, and every device gives what .NET 9 does.
        float[] outside = [3e9f, -3e9f, float.NaN];
        Assert.AreEqual(new[] { int.MaxValue, int.MinValue, 0 }, OnDevice(3, i => (int)outside[i]));
    }

    [Test]
    public static void FloatsAreNeverFusedUnasked()
    {
        Agrees(Floats, (a, b) => (a + b, a - b, a * b, a / b, a % b, -a, a * b + a, a + 0.1));
        Agrees(Doubles, (a, b) => (a + b, a * b, a / b, a % b, 3.0 * a));
        double[] a = [1 + Math.Pow(2, -27)], y = [1, 1];
        double square = 1 + Math.Pow(2, -26);
        Compute.For(1, i => y[0] = a[i] * a[i] - square);
        Compute.For(1, [Kernel(Mode = FloatMode.Fused)] (int i) => y[1] = a[i] * a[i] - square);
        Assert.AreEqual(new[] { 0, Math.Pow(2, -54) }, y);
    }

    [Test]
    public static void LiteralsKeepTheirBits() =>
        Agrees(1, _ => (1.00000012f, -0.0, double.PositiveInfinity, 5e-324, long.MinValue, ulong.MaxValue, 4000000000u, 'σ', -1));

    [Test]
    public static void CheckedArithmeticThrowsAsOnTheHost()
    {
        Agrees(Ints, (a, b) => checked(a + b));
        Agrees(Ints, (a, b) => checked(a - b));
        Agrees(Ints, (a, b) => checked(a * b));
        Agrees(Ints, a => checked(-a));
        Agrees(UInts, (a, b) => checked(a + b));
        Agrees(UInts, (a, b) => checked(a - b));
        Agrees(UInts, (a, b) => checked(a * b));
        Agrees(Longs, (a, b) => checked(a + b));
        Agrees(Longs, (a, b) => checked(a - b));
        Agrees(Longs, (a, b) => checked(a * b));
        Agrees(ULongs, (a, b) => checked(a + b));
        Agrees(ULongs, (a, b) => checked(a * b));
    }

    [Test]
    public static void CheckedConversionsThrowAsOnTheHost()
    {
        Agrees(Ints, a => checked((byte)a));
        Agrees(Ints, a => checked((sbyte)a));
        Agrees(Ints, a => checked((ulong)a));
        Agrees(UInts, a => checked((int)a));
        Agrees(UInts, a => checked((short)a));
        Agrees(Longs, a => checked((int)a));
        Agrees(Longs, a => checked((uint)a));
        Agrees(ULongs, a => checked((long)a));
        Agrees([.. Floats.Where(x => !IsMono || !float.IsNaN(x))], (float a) => checked((byte)a));
        Agrees([.. Doubles.Where(x => !IsMono || !double.IsNaN(x))], (double a) => checked((int)a));
    }

    [Test]
    public static void OperandsAreEvaluatedFromTheLeft()
    {
        static int Clobber(int[] a)
        {
            a[0] = 100;
            return 1;
        }
        int[] a = [5];
        Compute.For(1, i => a[0] += Clobber(a));
        Assert.AreEqual(6, a[0]);
        Agrees(5, i =>
        {
            int k = i;
            return (k++ + k++ * --k, k += k = 3, (k, i) = (i, k));
        });
    }
}
