using System.Numerics;

namespace Isokern.Tests;

public static class AlgorithmTests
{
    private record struct Extent(int Low, int High);

    private readonly struct Fraction(int above, int below)
    {
        public (int Above, int Below) Parts => (above, below);

        public static Fraction operator +(Fraction a, Fraction b) =>
            new(a.Parts.Above * b.Parts.Below + b.Parts.Above * a.Parts.Below, a.Parts.Below * b.Parts.Below);
    }

    [Test]
    public static void AStructIsNotTakenForItsFields()
    {
        using DeviceArray<Fraction> parts = DeviceArray.From(new Fraction[] { new(1, 2), new(1, 3) });
        Assert.AreEqual(((5, 6), (5, 6), (0, 0)), (parts.Sum().Parts, parts.InclusiveScan().Get(1).Parts, parts.Slice(0, 0).Sum().Parts));
        Assert.AreEqual(new Extent(4, 6), DeviceArray.From(new Extent[] { new(1, 2), new(3, 4) }).Sum());
        Assert.Throws<UnsupportedCodeException>(() => DeviceArray.From(new[] { 1.5m, 2.25m }).Sum());
        using var dates = new DeviceArray<DateTime>(2);
        using var n = new DeviceArray<int>(2);
        TestDelegate[] misuses =
        [
            () => dates.Sum(),
            () => dates.InclusiveScan(),
            () => dates.Max(),
            () => dates.IndexOfMin(),
            () => dates.Sort(),
            () => dates.SortWith(n),
            () => dates.Cast<float>(),
            () => dates.Histogram(2, 0, 1),
            () => dates.MatMul(dates),
            () => n.Gather(dates),
            () => n.Scatter(dates, n),
        ];
        foreach (TestDelegate misuse in misuses) Assert.Throws<NotSupportedException>(misuse);
#if NET
        Assert.AreEqual((Half)2, DeviceArray.From(new[] { (Half)1, (Half)1 }).Sum());
#endif
    }

    [Test]
    public static void NarrowIntegersArePromoted()
    {
        using DeviceArray<byte> d = DeviceArray.From(new byte[,] { { 200, 200 }, { 100, 1 } });
        Assert.AreEqual(d.ToArray(), ((d + d) / 2).ToArray());
        Assert.AreEqual(new byte[] { 144, 144, 200, 2 }, (d + d).ToArray());
        Assert.AreEqual((2L, 1002L, -501L), ((d + d > 250).Sum(), (d + d).Sum(), (-d).Sum()));
        Assert.AreEqual(new long[] { 400, 101 }, d.Sum(axis: 1).ToArray());
        Assert.AreEqual(new long[] { 400, 400, 200, 2 }, ArrayExpression.Range(500).Gather(d + d).ToArray());
    }

    [Test]
    public static void ExpressionsBroadcastAndUpdateInPlace()
    {
        using DeviceArray<float> x = DeviceArray.From(new float[] { 0, 1, 4 }), y = DeviceArray.From(new float[,] { { 10 }, { 20 } });
        using DeviceArray2D<float> z = (2 * x - x % 3).Zip(x.Map(MathF.Sqrt), MathF.Max) / 2 + y;
        Assert.AreEqual(new[,] { { 10, 10.5f, 13.5f }, { 20, 20.5f, 23.5f } }, z.ToRectangularArray());
        x.Assign((-x).When(x > 0 & !x.EqualTo(4), x + 7));
        Assert.AreEqual(new float[] { 7, -1, 11 }, x.ToArray());
        x.Assign(x.Gather(2 - ArrayExpression.Range(3)));
        Assert.AreEqual(new[] { 11, -1, 7 }, x.Cast<int>().ToArray());
        StringAssert.Contains("do not match", Assert.Throws<ArgumentException>(() => (x + x.Slice(0, 2)).Evaluate()).Message);
    }

    [Test]
    public static void EqualityIsOfElements()
    {
        using DeviceArray<float> x = DeviceArray.From(new[] { 1, 2, 0, float.NaN }), y = DeviceArray.From(new[] { 1, 3, -0f, float.NaN });
        using DeviceArray<bool> mask = DeviceArray.From(new[] { true, true, false, true });
        static string Bits(ArrayExpression<bool> holds) => string.Concat(holds.ToArray().Select(bit => bit ? 1 : 0));
        Assert.AreEqual(("1000", "0101"), (Bits((x == y) & mask), Bits(mask & (x != y))));
        Assert.AreEqual(("1010", "1010", "0101"), (Bits(x == y * 1), Bits(x * 1 == y), Bits(-x != -y)));
        Assert.AreEqual(("0010", "1011", "0100"), (Bits(x == 0), Bits(2 != x), Bits(3 == x + 1)));
        Assert.AreEqual(("1010", "1000"), (Bits(x.Reshape(2, 2) == y.Reshape(2, 2)), Bits(mask == (x == y))));
    }

    [Test]
    public static void ATestForNullIsOneBool()
    {
        using var some = new DeviceArray2D<int>(1, 1);
        foreach (DeviceArray2D<int>? x in new[] { some, null })
        {
            ArrayExpression<int>? e = x != null ? x + x.Rows : null;
            Assert.That(new[] { x == null, null == x, e == null, null == e }, Is.All.EqualTo(x is null));
            Assert.That(new[] { x != null, null != x, e != null, null != e }, Is.All.EqualTo(x is not null));
            Assert.AreEqual(new[] { x is null ? -1 : 1 }, OnDevice(1, i => x == null ? -1 : null != x ? x.Length : 0));
        }
    }

    [Test]
    public static void ExpressionsFollowCSharpsRules()
    {
        using DeviceArray<int> n = DeviceArray.From(new[] { 7, -7, 0 });
        Assert.AreEqual(new[] { 4, -4, 0 }, (n / 2 + n % 3).ToArray());
        Assert.Throws<DivideByZeroException>(() => (7 / n).Evaluate());
        using DeviceArray<Vector2> v = DeviceArray.From(new Vector2[] { new(1, 2), new(3, 4) });
        Assert.AreEqual(new Vector2(-6, -14), (-v * v + v).Sum());
        Assert.Throws<NotSupportedException>(() => _ = DeviceArray.From(new Extent[1]) + default(Extent));
    }

    [Test]
    public static void AFunctionKeepsWhatItCapturedWhenItWasGiven()
    {
        using DeviceArray<int> n = DeviceArray.From(new[] { 0, 1 });
        int[] table = [5, 6];
        for (int step = 1; step < 3; step++)
        {
            table[0] = step;
            Assert.AreEqual(new[] { step, 6 + step }, n.Map(v => table[v] + step * v).ToArray());
        }
        Assert.Throws<UnsupportedCodeException>(() => n.Map(v => n[v]));
        Assert.Throws<UnsupportedCodeException>(() => n.Map(v => table[v] = 1));
    }

    [Test]
    public static void AnExpressionMayHaveAnyDepth()
    {
        using var x = new DeviceArray<int>(2);
        ArrayExpression<int> sum = x;
        for (int i = 0; i < 20_000; i++) sum += 1;
        Assert.AreEqual(40_000, sum.Sum());
    }

    [Test]
    public static void ReductionsAgreeWithLinq()
    {
        int[] plain = [.. Enumerable.Range(0, 5000).Select(i => i * 7919 % 1000 * 1_000_000 - 5)];
        using var x = DeviceArray.From(plain);
        Assert.AreEqual((plain.Sum(n => (long)n), plain.Min(), plain.Max()), (x.Sum(), x.Min(), x.Max()));
        Assert.AreEqual((0L, Array.IndexOf(plain, plain.Max())), (x.IndexOfMin(), (int)x.IndexOfMax()));
        Assert.AreEqual((5L, true, false), ((x < 0).Count(), (x < 0).Any(), (x > 0).All()));
        Assert.AreEqual(plain.Average(), x.Average(), 1e-6);
        Assert.AreEqual(5 / 3.0, (ArrayExpression.Range(4).Cast<double>() + 1e9).Variance(), 1e-12);
        Assert.AreEqual(new Extent(-5, plain.Max()), x.Map(n => new Extent(n, n)).Reduce(new Extent(0, 0), (a, b) => new Extent(Math.Min(a.Low, b.Low), Math.Max(a.High, b.High))));
        Assert.Throws<OverflowException>(() => Algorithms.Sum<int>(x));
        Assert.AreEqual(0, new DeviceArray<float>(0).Sum());
    }

    [Test]
    public static void MatricesReduceAndMultiply()
    {
        using DeviceArray2D<float> m = DeviceArray.From(new float[,] { { 1, 2, 3 }, { 4, 5, 6 } });
        Assert.AreEqual(new float[] { 6, 15 }, m.Sum(axis: 1).ToArray());
        Assert.AreEqual(new float[] { 4, 5, 6 }, m.Reduce(axis: 0, 0, MathF.Max).ToArray());
        Assert.AreEqual(new float[,] { { 22, 28 }, { 49, 64 } }, ((DeviceArray2D<float>)m.MatMul(m.Reshape(3, 2))).ToRectangularArray());
        Assert.AreEqual(new float[] { 14, 32 }, m.MatMul(m.Slice(0, 3)).ToArray());
    }

    [Test]
    public static void ScansSortsAndSelectionsAgreeWithLinq()
    {
        int[] plain = [3, -1, 4, -1, 5];
        using var x = DeviceArray.From(plain);
        Assert.AreEqual(new[] { 3, 2, 6, 5, 10 }, x.InclusiveScan().ToArray());
        Assert.AreEqual(new[] { 1, 3, 3, 4, 4 }, x.ExclusiveScan(1, Math.Max).ToArray());
        Assert.AreEqual(plain.OrderByDescending(n => n), x.Sort(descending: true).ToArray());
        Assert.AreEqual(plain.OrderBy(n => n % 2), x.Sort((a, b) => a % 2 < b % 2).ToArray());
        var (keys, places) = x.SortWith(ArrayExpression.Range(5));
        Assert.AreEqual(plain.OrderBy(n => n), keys.ToArray());
        Assert.AreEqual(new long[] { 1, 3, 0, 2, 4 }, places.ToArray());
        Assert.AreEqual(new[] { 3, 4, 5 }, x.Where(x > 0).ToArray());
        Assert.AreEqual(new long[] { 2, 2 }, x.Histogram(2, -1, 5).ToArray());
        x.Scatter(places, keys * 2);
        Assert.AreEqual(plain.Select(n => 2 * n), x.ToArray());
    }

    [Test]
    public static void RandomNumbersFollowTheirSeedOnEveryDevice()
    {
        var random = new DeviceRandom(42);
        using DeviceArray<double> normal = random.Normal<double>(20_000, mean: 5, deviation: 2), next = random.Normal<double>(20_000, 5, 2);
        Assert.AreEqual(5, normal.Average(), 0.05);
        Assert.AreEqual(4, normal.Variance(), 0.15);
        Assert.IsFalse(normal.EqualTo(next).Any());
        using (Device.Find(DeviceKind.Interp).Use()) Assert.AreEqual(next.Slice(0, 9).ToArray(), new DeviceRandom(42, firstStream: 1).Normal<double>(9, 5, 2).ToArray());
        Assert.AreEqual(Enumerable.Range(1, 6), random.Integers(500, 1, 7).ToArray().Distinct().OrderBy(n => n));
        double[] means = [random.Uniform<float>(9999, 2, 4).Average(), random.Exponential<float>(9999, 1 / 3.0).Average(), random.Gamma<float>(9999, 2, 1.5).Average(), random.Poisson(9999, 3).Average()];
        Assert.That(means, Is.All.EqualTo(3).Within(0.12));
        // The first word of Philox4x32-10 for a zero key and counter.
        Assert.AreEqual(0x6627e8d5u, new DeviceRandom(0).Bits<uint>(1).Get(0));
        Assert.Throws<ArgumentException>(() => random.Normal<int>(1));
    }
}
