using System.Globalization;
using System.Runtime.InteropServices;

namespace Isokern.Tests;

/// <summary>Small programs that other compilers have got wrong. The other suites run those of one item on values from arrays.</summary>
public static class KnownFaultTests
{
    [Test]
    public static void ConstantsAreFoldedByTheSameRules()
    {
        static int SumTo(int high)
        {
            int sum = 0;
            for (int k = 0; k <= high; k++) sum += k;
            return sum;
        }
        static int Root(int n)
        {
            int k = 0;
            for (; ; k++) if (k * k >= n) break;
            return k;
        }
        static int Rotated(int turns)
        {
            var (a, b, c) = (1, 2, 3);
            while (turns-- > 0) (a, b, c) = (b, c, a);
            return a * 100 + b * 10 + c;
        }
        static int Neighbours(int row, int column)
        {
            int count = 0;
            for (int y = row - 1; y <= row + 1; y++)
            {
                if (y is < 0 or > 2) continue;
                for (int x = column - 1; x <= column + 1; x++)
                {
                    if (x is < 0 or > 3 || (y, x) == (row, column)) continue;
                    count++;
                }
            }
            return count;
        }
        static (byte, bool, int, float) Narrow(int n) => ((byte)n, (byte)n > 100, (byte)n >> 1, (byte)n);
        static (bool, uint, uint, float) Unsigned(uint u) => (u > 7, u / 3, u >> 28, u);
        static (bool, bool, bool, bool, bool) Compared(float x, float same) => (x < 1, x >= 1, !(x < 1), x == same, x != same);
        static (bool, int) Guarded(int d) => (d < 5u, d != 0 ? 12 / d : -1);
        static double Unfused(double a, double square) => a * a - square;
        Agrees(1, _ => (SumTo(0), SumTo(3), SumTo(31), SumTo(32), SumTo(33), Root(0), Root(2), Root(8), Rotated(0), Rotated(1), Rotated(4),
            Neighbours(0, 0), Neighbours(1, 1), Neighbours(2, 2), Narrow(0x1C8), Unsigned(0x90000000), Unsigned(4000000000),
            Compared(float.NaN, float.NaN), Guarded(0), Guarded(-4), Unfused(1 + 1.0 / (1 << 27), 1 + 1.0 / (1 << 26))));
    }

    [Test]
    public static void HardArgumentsAreWithinRounding()
    {
        static double Function(int which, double one) => which switch
        {
            0 => Math.Atan2(one, 1),
            1 => Math.Sin(1e22 * one),
            2 => SpecialMath.LogGamma(0.5 * one),
            3 => SpecialMath.Erfc(10 * one),
            4 => SpecialMath.LogP1(1e-18 * one),
            _ => Math.Pow(-2 * one, 3),
        };
        double[] ones = [1], expected = [0.78539816339744828, -0.85220084976718879, 0.57236494292470008, 2.0884875837625449e-45, 1e-18, -8];
        double[] got = OnDevice(6, i => Function(i, ones[0]));
        Assert.That(got, Is.EqualTo(expected).Within(4).Ulps);
        Assert.AreEqual(got, OnDevice(6, i => Function(i, 1)));
    }

    [Test]
    public static void BarriersWorkInNestedLoops()
    {
        foreach (Func<int, int> given in ConstantAndLoaded())
        {
            int[] counts = new int[40];
            Compute.For(Grid.Groups(1, 40), i =>
            {
                for (int j = 0; j < given(2); j++)
                    for (int k = 0; k < given(3); k++)
                        if (given(2) > 1) counts[i] += Group.BarrierCount(i == k);
            });
            Assert.That(counts, Is.All.EqualTo(6));
        }
    }

    [Test]
    public static void ALockThatIsReleasedAfterItsLoopWorksOrIsRefused()
    {
        foreach (Func<int, int> given in ConstantAndLoaded())
        {
            int[] gate = [0], total = [0];
            try
            {
                Compute.For(100, _ =>
                {
                    while (Interlocked.CompareExchange(ref gate[0], given(1), given(0)) != given(0)) continue;
                    total[0]++;
                    Interlocked.Exchange(ref gate[0], 0);
                });
                Assert.AreEqual(100, total[0]);
            }
            catch (IsokernException refusal)
            {
                StringAssert.Contains("lockstep", refusal.Message);
            }
        }
    }

    [Test]
    public static void OldIdiomsOfReductionWork()
    {
        foreach (Func<int, int> given in ConstantAndLoaded())
        {
            int[] sums = new int[10], done = [0], total = [0];
            Compute.For(Grid.Groups(10, 64), i =>
            {
                int[] parts = Group.Shared<int>(64);
                int t = Group.LocalIndex.X;
                parts[t] = i;
                Group.Barrier();
                if (t >= given(32)) return;
                for (int step = given(32); step > 0; step /= 2)
                {
                    int sum = Volatile.Read(ref parts[t]) + Volatile.Read(ref parts[t + step]);
                    Warp.Sync();
                    Volatile.Write(ref parts[t], sum);
                    Warp.Sync();
                }
                if (t != 0) return;
                Volatile.Write(ref sums[Group.Index.X], parts[0]);
                Interlocked.MemoryBarrier();
                if (Interlocked.Increment(ref done[0]) != given(10)) return;
                for (int k = 0; k < given(10); k++) total[0] += Volatile.Read(ref sums[k]);
            });
            Assert.AreEqual(639 * 640 / 2, total[0]);
        }
    }

    [Test]
    public static unsafe void LanesThatAreOffLoadNothingPastAPage()
    {
        if (Device.Current.MemoryBytes != 0 || Path.DirectorySeparatorChar != '/') Assert.Ignore("only the CPU reads the host's pages, which only mprotect guards here");
        const int None = 0, ReadAndWrite = 3;
        int page = Environment.SystemPageSize;
        using var whole = new DeviceArray<int>(page);
        long start;
        using (WriteView<int> view = whole.Write())
        {
            view.Span.Fill(7);
            fixed (int* first = &view[0]) start = (long)first;
        }
        long guard = (start / page + 2) * page;
        using DeviceArray<int> last = whole.Slice((guard - start) / sizeof(int) - 3, 3);
        Assert.AreEqual(0, mprotect((nint)guard, page, None));
        try
        {
            foreach (Func<int, int> given in ConstantAndLoaded())
                Assert.AreEqual(Enumerable.Range(0, 256).Select(i => i < 3 ? 7 : -1), OnDevice(256, i => i < given(3) ? last[i] : -1));
        }
        finally
        {
            Assert.AreEqual(0, mprotect((nint)guard, page, ReadAndWrite));
        }
    }

    [Test]
    public static void NeitherNamesNorTheCultureChangeTheCode()
    {
        static string Text()
        {
            using KernelModule module = KernelModule.Compile(((Delegate)Größe).Method);
            using DeviceArray<double> x = DeviceArray.From([2.0]);
            module.GetKernel(nameof(Größe)).Launch(1, x);
            Assert.AreEqual(1234567.5, x.Get(0));
            return module.Text;
        }
        CultureInfo usual = CultureInfo.CurrentCulture, german = (CultureInfo)usual.Clone();
        (german.NumberFormat.NumberDecimalSeparator, german.NumberFormat.NumberGroupSeparator) = (",", ".");
        string expected = Text();
        CultureInfo.CurrentCulture = german;
        try
        {
            Assert.AreEqual(expected, Text());
        }
        finally
        {
            CultureInfo.CurrentCulture = usual;
        }
    }

    [Test]
    public static void RandomStreamsDoNotRepeat() => Assert.AreEqual(65_536, new DeviceRandom(1).Bits<ulong>(65_536).ToArray().Distinct().Count());

    [Test]
    public static void LongSumsAndHugeLengthsAreWhole()
    {
        if (Device.Current.MemoryBytes is > 0 and < 8L << 30) Assert.Ignore("this device is emulated, or has too little memory");
        using var zeros = new DeviceArray<float>(20_000_000);
        Assert.AreEqual(20_000_000, (zeros + 1).Sum());
        // The host maps only the pages that are touched.
        using var bytes = new DeviceArray<byte>((1L << 31) + 9);
        Compute.For(20L, i => bytes[bytes.LongLength - 1 - i] = (byte)((bytes.LongLength - 1 - i) % 251));
        Assert.AreEqual(195, OnDevice(1, _ => bytes[(1L << 31) + 8])[0]);
    }

    [Test]
    public static void TheLibrarysChecksGuardAKernelWithoutItsOwn()
    {
        using var y = new DeviceArray<int>(4);
        void Fill(int count) => Compute.For(count, [Kernel(Checks = false)] (int i) => y[i] = count);
        string expected = $@"^KnownFaultTests\.cs:{Line() - 1}: kernel .* wrote element 4 of .*, which has 4 elements \(work item 4 of 5, ";
        Compute.Configure("ISOKERN_CHECK", "1");
        try
        {
            StringAssert.IsMatch(expected, Assert.Throws<IndexOutOfRangeException>(() => Fill(5)).Message);
            Fill(4);
        }
        finally
        {
            Compute.Configure("ISOKERN_CHECK", null);
        }
        Assert.AreEqual(new[] { 4, 4, 4, 4 }, y.ToArray());
    }

    [DllImport("libc")]
    private static extern int mprotect(nint address, nint size, int protection);

    private static void Größe(int σ, DeviceArray<double> local)
    {
        double half = local[σ] * 0.25;
        local[σ] = half + 1234567;
    }
}
