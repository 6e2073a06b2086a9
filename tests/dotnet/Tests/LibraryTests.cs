using System.Numerics;

namespace Isokern.Tests;

public static class LibraryTests
{
    [Test]
    public static void ExactFunctionsAgreeToTheBit()
    {
        Agrees(Floats, x => (MathF.Abs(x), MathF.Sqrt(x), MathF.Floor(x), MathF.Truncate(x), float.IsNaN(x), float.IsInfinity(x), float.IsFinite(x), float.IsNormal(x), Math.Clamp(x, -1f, 2f)));
        Agrees(Doubles, x => (Math.Abs(x), Math.Sqrt(x), Math.Ceiling(x), Math.Round(x), Math.Round(x, MidpointRounding.AwayFromZero), double.IsNaN(x) ? 0 : Math.Sign(x)));
        Agrees([0.125, -2.675, 1234.5678, 1e20], (double x) => (Math.Round(x, 2), Math.Round(x, 1, MidpointRounding.AwayFromZero), MathF.Round((float)x, 2), Math.IEEERemainder(x, 3)));
        // Mono takes the two zeros to be equal.
        Agrees([.. Doubles.Where(x => !IsMono || x != 0)], (double a, double b) => (Math.Min(a, b), Math.Max(a, b), MathF.Max((float)a, 1)));
        Agrees(Ints, (a, b) => (Math.Min(a, b), Math.Max((uint)a, (uint)b), Math.Max((byte)a, (byte)b), Math.Clamp(a, -5, 70), Math.BigMul(a, b), Math.Sign(a)));
        Agrees(Ints, a => (Math.Abs(a), Math.DivRem(a, 7, out int rest), rest));
        Agrees(Longs, a => Math.Abs(a));
        Assert.Throws<IsokernException>(() => OnDevice(3, i => Math.Clamp(0, i, 1)));
    }

    [Test]
    public static void EachElementaryFunctionIsTheRightOne()
    {
        Func<double, double>[] wide = [Math.Exp,
            Math.Log,
            Math.Log10,
            Math.Sin,
            Math.Cos,
            Math.Tan,
            Math.Asin,
            Math.Acos,
            Math.Atan,
            Math.Sinh,
            Math.Cosh,
            Math.Tanh,
            x => Math.Asinh(x) + Math.Acosh(x + 1) * Math.Atanh(x),
            x => Math.Cbrt(x) + Math.Pow(-2, 3) * Math.Pow(x, 1.5),
            x => Math.Atan2(x, -2) + Math.Log(x, 3)];
        double[] x = [0.125, 0.7];
        foreach (Func<double, double> f in wide) Assert.That(OnDevice(2, i => f(x[i])), Is.EqualTo(x.Select(f).ToArray()).Within(1e-14), f.Method.Name);
        static float Narrow(float x) => MathF.Exp(x) + MathF.Log(x) * MathF.Sin(x) - MathF.Pow(x, 2.5f) / MathF.Cos(x) + MathF.Atan2(x, 3) + MathF.Tanh(x);
        Assert.That(OnDevice(2, i => Narrow((float)x[i])), Is.EqualTo(x.Select(v => Narrow((float)v)).ToArray()).Within(1e-6f));
    }

    [Test]
    public static void SpecialFunctionsHaveTheSameBitsOnTheHost()
    {
        Agrees([0.5, 0.01], (double x) => (SpecialMath.Erf(x), SpecialMath.Erfc(x), SpecialMath.ErfInv(x), SpecialMath.Gamma(x), SpecialMath.LogGamma(x), SpecialMath.Digamma(x)));
        Agrees([0.5f, 0.01f], (float x) => (SpecialMath.NormalCdf(x), SpecialMath.NormalQuantile(x), SpecialMath.ExpM1(x), SpecialMath.LogP1(x)));
        Assert.AreEqual(0.57236494292470008, SpecialMath.LogGamma(0.5), 1e-15);
    }

    [Test]
    public static void BitsAreReinterpreted()
    {
        Agrees([1.5f, -0f, 1e-40f], (float x) => (BitConverter.SingleToInt32Bits(x), BitConverter.Int32BitsToSingle(BitConverter.SingleToInt32Bits(x) + 1), BitConverter.DoubleToInt64Bits(x), BitConverter.IsLittleEndian));
        Agrees(Longs, n => (BitConverter.Int64BitsToDouble(n & long.MaxValue >> 1), System.Buffers.Binary.BinaryPrimitives.ReverseEndianness(n)));
#if NET
        byte[] bytes = [1, 2, 3, 4, 5, 6, 7, 200];
        Agrees(5, i => (BitConverter.ToInt32(bytes, i), BitConverter.ToUInt16(bytes.AsSpan(i))));
#endif
    }

#if NET
    [Test]
    public static void NewerFunctionsAgree()
    {
        Agrees(Ints, (a, b) => (BitOperations.PopCount((uint)a), BitOperations.LeadingZeroCount((uint)a), BitOperations.TrailingZeroCount(a), BitOperations.Log2((uint)a),
            BitOperations.RotateLeft((uint)a, b), BitOperations.IsPow2(a), BitOperations.RoundUpToPowerOf2((uint)a)));
        Agrees(Longs, a => (BitOperations.PopCount((ulong)a), BitOperations.LeadingZeroCount((ulong)a), BitOperations.TrailingZeroCount(a), BitOperations.Log2((ulong)a),
            BitOperations.RotateRight((ulong)a, 5), Math.BigMul(a, -77, out long low), low));
        Agrees(Doubles, x => (Math.FusedMultiplyAdd(x, x, -0.01), Math.CopySign(3, double.IsNaN(x) ? 1 : x), Math.ScaleB(x, -3), Math.BitIncrement(x), Math.Round(x, MidpointRounding.ToZero)));
        // .NET 9's own is wrong for subnormals.
        Agrees([.. Doubles.Where(x => !double.IsSubnormal(x))], (double x) => Math.ILogB(x));
        Assert.AreEqual(-1074, OnDevice(1, i => Math.ILogB(double.Epsilon + i))[0]);
        Agrees(3, i => System.Runtime.Intrinsics.Vector128.Sum(System.Runtime.Intrinsics.Vector128.Create(i + 1, 2, 3, 4)));
        Agrees(3, i => (MathF.SinCos(0).Cos, Math.Log2(1 << i), float.Lerp(1, 3, i), MathF.ILogB(i)));
    }
#endif

    [Test]
    public static void VectorsAgree()
    {
        Vector4[] inputs = [new(1, 2, 3, 4), new(-0.5f, 0.25f, 8, -3), new(0, 3, -4, 12)];
        Agrees(inputs, (a, b) => (a + b * 2, -a / b.W, Vector4.Dot(a, b), Vector4.Min(a, b), Vector4.Abs(a), a == b, a != b, a.LengthSquared(), Vector4.Clamp(a, Vector4.Zero, Vector4.One)));
        Agrees([.. inputs.Select(v => new Vector3(v.X, v.Y, v.Z))], (Vector3 a, Vector3 b) =>
            (Vector3.Cross(a, b), Vector3.Dot(a, b), Vector3.Distance(a, b), Vector3.Lerp(a, b, 0.5f), Vector3.Reflect(a, Vector3.UnitY), new Vector2(a.X, b.Y) * 3, new Vector4(a, 1)));
        Matrix4x4 move = Matrix4x4.CreateTranslation(1, 2, 3);
        Agrees(inputs, a => (Vector4.Transform(a, Matrix4x4.CreateScale(2) * move), Matrix4x4.Transpose(move).M14, new Quaternion(a.X, a.Y, a.Z, a.W) * Quaternion.Identity, new Complex(a.X, a.Y) * new Complex(2, 1)));
        Assert.AreEqual(new Vector3(0, 0.6f, -0.8f), OnDevice(1, _ => Vector3.Normalize(new Vector3(inputs[2].X, inputs[2].Y, inputs[2].Z)))[0]);
    }

    [Test]
    public static void InterlockedGivesWhatItDoesOnTheHost()
    {
        int[] counts = new int[4];
        long[] wide = [10, 0];
        float[] real = [1];
        Compute.For(1000, i => Interlocked.Increment(ref counts[i % 3]));
        Assert.AreEqual(new[] { 334, 333, 333, 0 }, counts);
        Assert.AreEqual(Enumerable.Range(1, 500), OnDevice(500, _ => Interlocked.Increment(ref counts[3])).OrderBy(n => n));
        Assert.AreEqual((15L, 14L, 14L, 7L, 7L, 1f, 3L), OnDevice(1, _ => (Interlocked.Add(ref wide[0], 5), Interlocked.Decrement(ref wide[0]), Interlocked.Exchange(ref wide[0], 7),
            Interlocked.CompareExchange(ref wide[0], 1, 0), Interlocked.CompareExchange(ref wide[0], 3, 7), Interlocked.CompareExchange(ref real[0], 2, 1), Volatile.Read(ref wide[0])))[0]);
        Assert.AreEqual(2, real[0]);
    }

    [Test]
    public static void ASpinLockGuardsPlainAccesses()
    {
        foreach (Func<int, int> given in ConstantAndLoaded())
        {
            int[] gate = [0], total = [0];
            Compute.For(100, _ =>
            {
                for (bool isDone = false; !isDone;)
                {
                    if (Interlocked.CompareExchange(ref gate[0], given(1), given(0)) != given(0)) continue;
                    total[0]++;
                    Interlocked.Exchange(ref gate[0], 0);
                    isDone = true;
                }
            });
            Assert.AreEqual(100, total[0]);
        }
    }
}
