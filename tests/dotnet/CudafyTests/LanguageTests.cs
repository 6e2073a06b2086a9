using Cudafy.Atomics;
using Cudafy.IntegerIntrinsics;
using Cudafy.Types;
using Cudafy.WarpShuffleFunctions;

namespace Isokern.CudafyTests;

public static class LanguageTests
{
    private static GPGPU Loaded => GpuWith(typeof(LanguageTests));

    [Cudafy]
    private static void Places(GThread t, int[,,] cuda, int[,,] openCl)
    {
        int x = t.blockIdx.x * t.blockDim.x + t.threadIdx.x, y = t.blockIdx.y * t.blockDim.y + t.threadIdx.y;
        int z = t.blockIdx.z * t.blockDim.z + t.threadIdx.z;
        cuda[z, y, x] = Digits(t.gridDim) * 1_000_000 + Digits(t.blockIdx) * 1000 + Digits(t.threadIdx);
        openCl[t.get_global_id(2), t.get_global_id(1), t.get_global_id(0)] = t.get_global_size(0) * 100_000 + t.get_num_groups(1) * 10_000
            + t.get_local_size(2) * 1000 + t.get_group_id(0) * 100 + t.get_local_id(1) * 10 + t.get_global_size(3);
    }

    private static int Digits(dim3 place) => place.z * 100 + place.y * 10 + place.x;

    [Test]
    public static void AThreadKnowsItsPlace()
    {
        int[,,] cuda = Loaded.Allocate<int>(8, 6, 15), openCl = Gpu.Allocate<int>(8, 6, 15);
        Gpu.Launch(new dim3(3, 2, 4), new dim3(5, 3, 2), Places, cuda, openCl);
        Assert.AreEqual(423_312_124, Gpu.GetValue(cuda, 7, 5, 14));
        Assert.AreEqual(423_201_013, Gpu.GetValue(cuda, 4, 1, 8));
        Assert.AreEqual(1_522_221, Gpu.GetValue(openCl, 7, 5, 14));
    }

    private static class Strided
    {
        [Cudafy]
        public static void Fill(GThread t, int[] x)
        {
            for (int i = t.threadIdx.x + t.blockIdx.x * t.blockDim.x; i < x.Length; i += t.blockDim.x * t.gridDim.x) x[i] = i;
        }
    }

    [Test]
    public static void AKernelThatOnlyIndexesNeedsNoGroups()
    {
        using var module = KernelModule.Parse(CudafyTranslator.Cudafy(typeof(Strided)).SourceCode);
        int[] x = new int[100];
        module.GetKernel("Fill").Launch(7, x);
        Assert.AreEqual(Count(100), x);
    }

    [Cudafy]
    private static void Transpose(GThread t, int[,] x, int[] counts)
    {
        int[,] tile = t.AllocateShared<int>("tile", 4, 4);
        int[,,] other = t.AllocateShared<int>("other", 2, 4, 4);
        (int row, int column) = (t.threadIdx.y, t.threadIdx.x);
        tile[row, column] = x[row, column];
        other[1, row, column] = 100;
        counts[0] = t.SyncThreadsCount(row < column);
        x[row, column] = tile[column, row] + other[1, column, row];
    }

    [Test]
    public static void ABlockSharesMemory()
    {
        int[] x = Loaded.CopyToDevice(Count(16)), counts = Gpu.Allocate<int>();
        Gpu.Launch(1, new dim3(4, 4), Transpose, Gpu.Cast(x, 4, 4), counts);
        Assert.AreEqual(Count(16).Select(i => 100 + i % 4 * 4 + i / 4), Fetch(x, 16));
        Assert.AreEqual(6, Gpu.GetValue(counts, 0));
    }

    [Cudafy]
    private static void Contend(GThread t, int[] signed, uint[] unsigned, float[] real)
    {
        int[] partial = t.AllocateShared<int>("partial", 1);
        int i = t.get_global_id(0);
        if (t.threadIdx.x == 0) partial[0] = 0;
        t.SyncThreads();
        t.atomicAdd(ref partial[0], i);
        t.SyncThreads();
        if (t.threadIdx.x == 0) t.atomicSub(ref signed[0], partial[0]);
        t.atomicMin(ref signed[1], 5 - i);
        t.atomicMax(ref signed[2], 5 - i);
        t.atomicAdd(ref signed[4], t.atomicCAS(ref signed[3], 0, 9) == 0 ? 1 : 0);
        t.atomicAdd(ref signed[6], t.atomicExch(ref signed[5], 2));
        t.atomicIncEx(ref unsigned[0]);
        t.atomicDecEx(ref unsigned[1]);
        t.atomicInc(ref unsigned[2], 9);
        t.atomicDec(ref unsigned[3], 9);
        t.atomicOr(ref unsigned[4], (uint)i);
        t.atomicXor(ref unsigned[5], (uint)i + 1);
        t.atomicAnd(ref unsigned[6], ~(uint)i);
        t.atomicMax(ref unsigned[7], (uint)-i);
        t.atomicSub(ref unsigned[8], 2);
        t.atomicAdd(ref real[0], 0.5f);
    }

    [Test]
    public static void AtomicsLoseNothing()
    {
        int[] signed = Loaded.Allocate<int>(7);
        uint[] unsigned = Gpu.CopyToDevice(new uint[] { 0, 200, 0, 0, 0, 0, 0xFFF, 0, 300 });
        float[] real = Gpu.Allocate<float>();
        Gpu.Launch(2, 64, Contend, signed, unsigned, real);
        Assert.AreEqual(new[] { -127 * 64, -122, 5, 9, 1, 2, 254 }, Fetch(signed, 7));
        Assert.AreEqual(new uint[] { 128, 72, 8, 2, 127, 128, 0xF80, uint.MaxValue, 44 }, Fetch(unsigned, 9));
        Assert.AreEqual(64, Gpu.GetValue(real, 0));
    }

    [Cudafy]
    private static void Exchange(GThread t, int[,] got)
    {
        int i = t.threadIdx.x;
        got[0, i] = t.Shuffle(i, 3, 8);
        got[1, i] = t.ShuffleUp(i, 3, 8);
        got[2, i] = (int)t.ShuffleDown((float)i, 3, 8);
        got[3, i] = t.ShuffleXor(i, 9, 8);
        got[4, i] = t.ShuffleDown(i, 1);
        got[5, i] = t.Ballot(i % 4 == 0) + (t.Any(i == 40) ? 1 : 0) + (t.All(i > 0) ? 2 : 0);
    }

    [Test]
    public static void AWarpExchangesValues()
    {
        int[] got = Loaded.Allocate<int>(6 * 64);
        Gpu.Launch(1, 64, Exchange, Gpu.Cast(got, 6, 64));
        Func<int, int>[] rows =
        [
            i => i / 8 * 8 + 3,
            i => i % 8 < 3 ? i : i - 3,
            i => i % 8 > 4 ? i : i + 3,
            i => i % 16 < 8 ? i : i ^ 9,
            i => i % 32 == 31 ? i : i + 1,
            i => 0x11111111 + (i < 32 ? 0 : 3),
        ];
        Assert.AreEqual(rows.SelectMany(Count(64).Select), Fetch(got, 6 * 64));
    }

    [Cudafy]
    private static void Bits(GThread t, long n, long[] got)
    {
        (got[0], got[1], got[2], got[3]) = (t.popcount((uint)n), t.popcountll((ulong)n), t.clz((int)n), t.clzll(~n));
        (got[4], got[5], got[6], got[7]) = (t.mul24((int)n, 2), t.umul24((uint)n, 2), t.mulhi(-(int)n, 256), t.umulhi((uint)-n, 256));
        (got[8], got[9]) = (t.mul64hi(n, 256), (long)t.umul64hi((ulong)n, 256));
    }

    [Test]
    public static void IntegerIntrinsicsAreCudas()
    {
        long[] got = Loaded.Allocate<long>(10);
        Gpu.Launch(1, 1, Bits, unchecked((long)0xF000_0000_01FF_FFFD), got);
        Assert.AreEqual(new long[] { 24, 28, 7, 4, -6, 0x1FF_FFFA, -2, 0xFE, -16, 0xF0 }, Fetch(got, 10));
    }

    [Cudafy]
    private static void Functions(float x, float[] y)
    {
        (y[0], y[1], y[2], y[3], y[4], y[5]) = (GMath.Sqrt(x), GMath.Exp(x), GMath.Log(x), GMath.Log10(x), GMath.Sin(x), GMath.Cos(x));
        (y[6], y[7], y[8], y[9], y[10], y[11]) = (GMath.Tan(x), GMath.Asin(x), GMath.Acos(x), GMath.Atan(x), GMath.Sinh(x), GMath.Cosh(x));
        (y[12], y[13], y[14], y[15]) = (GMath.Tanh(x), GMath.Atan2(x, 2), GMath.Pow(x, 3), GMath.Abs(-x));
        (y[16], y[17], y[18], y[19]) = (GMath.Floor(-x), GMath.Ceiling(x), GMath.Truncate(x - 2), GMath.Round(x + 2));
        (y[20], y[21]) = (GMath.Min(x, GMath.PI), GMath.Max(x, GMath.E));
    }

    [Test]
    public static void GMathAgreesWithMath()
    {
        const double X = 0.5;
        double[] powers = [Math.Sqrt(X), Math.Exp(X), Math.Log(X), Math.Log10(X)];
        double[] circular = [Math.Sin(X), Math.Cos(X), Math.Tan(X), Math.Asin(X), Math.Acos(X), Math.Atan(X)];
        double[] others = [Math.Sinh(X), Math.Cosh(X), Math.Tanh(X), Math.Atan2(X, 2), 0.125, X, -1, 1, -1, 2, X, Math.E];
        double[] expected = [.. powers, .. circular, .. others];
        float[] y = Loaded.Allocate<float>(expected.Length);
        Gpu.Launch(1, 1, "Functions", (float)X, y);
        Assert.That(Fetch(y, expected.Length).Select(n => (double)n), Is.EqualTo(expected).Within(1e-6));
    }

    [Cudafy]
    private static void Complexes(ComplexF[] f, ComplexD[] d)
    {
        f[0] = ComplexF.Divide(ComplexF.Subtract(ComplexF.Multiply(f[0], f[1]), ComplexF.Conj(f[1])), ComplexF.Add(f[2], f[2]));
        d[0] = ComplexD.Divide(ComplexD.Subtract(ComplexD.Multiply(d[0], d[1]), ComplexD.Conj(d[1])), ComplexD.Add(d[2], d[2]));
        f[1] = new ComplexF(ComplexF.Abs(f[3]), ComplexF.Abs(default));
        d[1] = new ComplexD(ComplexD.Abs(d[3]), ComplexD.Abs(default));
    }

    [Test]
    public static void ComplexNumbersDoArithmetic()
    {
        ComplexF[] f = Loaded.CopyToDevice(new ComplexF[] { new(1, 2), new(3, 4), new(1, 1), new(3e30f, 4e30f) });
        ComplexD[] d = Gpu.CopyToDevice(new ComplexD[] { new(1, 2), new(3, 4), new(1, 1), new(3e200, 4e200) });
        Gpu.Launch(1, 1, "Complexes", f, d);
        Assert.That(Fetch(Gpu.Cast<ComplexF, float>(f, 4), 4), Is.EqualTo(new[] { 1.5f, 5.5f, 5e30f, 0 }).Within(2).Ulps);
        Assert.That(Fetch(Gpu.Cast<ComplexD, double>(d, 4), 4), Is.EqualTo(new[] { 1.5, 5.5, 5e200, 0 }).Within(2).Ulps);
    }

    [Cudafy]
    private static void Usual(float[] x) => x[1] = x[0] * x[0] - 1;

    [Cudafy, Kernel(Checks = false)]
    private static void Unchecked(float[] x) => x[2] = x[0] * x[0] - 1;

    [Cudafy, Kernel(Mode = FloatMode.Exact)]
    private static void Exact(float[] x) => x[3] = x[0] * x[0] - 1;

    [Test]
    public static void ProductsAreFusedUnlessAKernelSaysOtherwise()
    {
        const float Step = 1f / 8192;
        float[] x = Loaded.CopyToDevice(new[] { 1 + Step, 0, 0, 0 });
        foreach (string name in new[] { "Usual", "Unchecked", "Exact" }) Gpu.Launch(1, 1, name, x);
        Assert.AreEqual(new[] { 1 + Step, 2 * Step + Step * Step, 2 * Step + Step * Step, 2 * Step }, Fetch(x, 4));
    }
}
