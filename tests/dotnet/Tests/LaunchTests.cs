namespace Isokern.Tests;

public static class LaunchTests
{
    private static float s_gain = 1;
    private static readonly int[] s_twiceNamed = [1, 2];

    private abstract class Filter
    {
        public float Offset { get; set; }

        public virtual float Apply(float x) => x + Offset;

        public void Run(float[] x) => Compute.For(x.Length, i => x[i] = Apply(x[i]));
    }

    private sealed class Plain : Filter;

    private sealed class Scaling(float scale) : Filter
    {
        public override float Apply(float x) => scale * base.Apply(x);
    }

    private readonly record struct Picture(DeviceArray<int> Pixels, int Width)
    {
        public ref int At(int row, int column) => ref Pixels[row * Width + column];
    }

    [Test]
    public static void EachLaunchSeesWhatIsCapturedNow()
    {
        using var x = DeviceArray.From(new float[] { 1, 2, 3 });
        for (int round = 1; round <= 3; round++)
        {
            float[] y = new float[round];
            s_gain = 10 * round;
            Compute.For(y.Length, i => y[i] = s_gain * x[i] + round);
            Assert.AreEqual(10 * round * round + round, y[^1]);
        }
    }

    [Test]
    public static void ACapturedReferenceMayChangeItsKind()
    {
        foreach (Filter filter in new Filter[] { new Plain { Offset = 1 }, new Scaling(2) { Offset = 3 }, new Plain { Offset = 5 } })
        {
            float[] x = [1];
            filter.Run(x);
            Assert.AreEqual(filter.Apply(1), x[0]);
        }
        foreach (int[]? mask in new[] { null, new[] { 4, 5 }, null }) Agrees(2, i => mask?[i] ?? -1);
        foreach (int step in new[] { 1, 2 })
            foreach (Func<int, int> f in new Func<int, int>[] { n => n + step, n => n * step, Math.Abs }) Agrees(3, i => f(i - 1));
        int[]? absent = null;
        StringAssert.Contains("used a null reference (work item 2 of 3", Assert.Throws<IsokernException>(() => OnDevice(3, i => i < 2 ? 0 : absent![0])).Message);
    }

    [Test]
    public static void AMethodTakesItsDataAsArguments()
    {
        static void Paint(int row, int column, Picture picture, int[] palette, byte step) => picture.At(row, column) = palette[row] + step * column;
        using var pixels = new DeviceArray<int>(6);
        Compute.For(new Grid(2, 3), Paint, new Picture(pixels, 3), new[] { 10, 20 }, (byte)2);
        Assert.AreEqual(new[] { 10, 12, 14, 20, 22, 24 }, pixels.ToArray());

        static void Add(int i, long[] y, int a, float b, long c, double d, bool e, short f) => y[i] = a + (long)b + c + (long)d + (e ? 1 : 0) + f;
        long[] y = [0];
        Compute.For(1, Add, y, 20, 300f, 1L << 40, 4000.0, true, (short)-2);
        Assert.AreEqual((1L << 40) + 4319, y[0]);
    }

    [Test]
    public static void OneArrayMayHaveTwoNames()
    {
        static void Run(int[] x, int[] y) => Compute.For(x.Length, i =>
        {
            y[i] = 2 * x[i];
            y[i] += x[i];
        });
        int[] a = [1, 2, 3], b = new int[3];
        Run(a, b);
        Run(a, a);
        Assert.AreEqual(new[] { 4, 8, 12, 3, 6, 9 }, a.Concat(b));
    }

    [Test]
    public static void GridsMayBeEmptyOrLopsided()
    {
        int[] none = [], counts = new int[3 * 70_000];
        Compute.For(0, i => none[i] = 1);
        Compute.For(0, 5, (row, column) => none[row + column] = 1);
        Compute.For(3, 70_000, (row, column) => counts[row * 70_000 + column] += 1 + none.Length);
        Compute.For(70_000, 3, (row, column) => counts[row * 3 + column]++);
        Compute.For(counts.LongLength, i => counts[i]++);
        Assert.AreEqual(new[] { 3 }, counts.Distinct());
        Assert.Throws<ArgumentOutOfRangeException>(() => Compute.For(-1, _ => { }));
        Assert.Throws<ArgumentOutOfRangeException>(() => Compute.For(new Grid(1L << 32), (int _) => { }));
        Assert.Throws<ArgumentException>(() => Compute.For(new Grid(2, 2), (int _) => { }));
        Assert.Throws<ArgumentNullException>(() => Compute.For(1, (Action<int>)null!));
    }

    [Test]
    public static void AnIndexOutOfBoundsThrowsAndTheNextLaunchWorks()
    {
        using var whole = new DeviceArray<int>(6);
        using DeviceArray<int> größe = whole.Slice(0, 4);
        void Fill(int count) => Compute.For(count, i => größe[i] = count);
        string expected = $"LaunchTests.cs:{Line() - 1}: kernel \"LaunchTests.{nameof(AnIndexOutOfBoundsThrowsAndTheNextLaunchWorks)}\" used element 4 of \"größe\", which has 4 elements (work item 4 of 5, on {Device.Current.Name})";
        Assert.AreEqual(expected, Assert.Throws<IndexOutOfRangeException>(() => Fill(5)).Message);
        Fill(4);
        Assert.AreEqual(new[] { 4, 4, 4, 4, 0, 0 }, whole.ToArray());
        int[] plain = [1, 2, 3];
        Agrees(Ints, i => plain[i]);
        Agrees([-1, 2, 1L << 32], (long i) => i is >= 0 and < 3 ? plain[i] : 0);
        Assert.Throws<IndexOutOfRangeException>(() => Compute.For(1, i => whole[i + (1L << 32)] = 1));
    }

    [Test]
    public static void ChecksCanBeTurnedOff()
    {
        int[] x = [7, 0], y = [1, 1];
        void Divide() => Compute.For(1, i => y[0] = x[0] / x[1]);
        Assert.Throws<DivideByZeroException>(Divide);
        Compute.For(1, [Kernel(Checks = false)] (int i) => y[1] = x[0] % x[1]);
        Compute.Checks = false;
        try
        {
            Divide();
            Assert.Throws<OverflowException>(() => OnDevice(1, _ => checked(x[0] * int.MaxValue)));
        }
        finally
        {
            Compute.Checks = true;
        }
        Assert.AreEqual(new[] { 0, 7 }, y);
        Assert.Throws<DivideByZeroException>(Divide);
    }

    [Test]
    public static async Task LaunchesCanBeAwaitedWithinAScope()
    {
        using var x = new DeviceArray<int>(3);
        using var queue = new DeviceQueue(Device.Find(DeviceKind.Interp));
        Device outer = Device.Current;
        int step = 5;
        using (queue.Use())
        {
            Task first = Compute.ForAsync(3, i => x[i] = step * i);
            step = -1;
            await first;
            await Task.Yield();
            var error = await Task.WhenAny(Compute.ForAsync(4, i => x[i] += 0));
            StringAssert.EndsWith("on interp)", error.Exception!.InnerException!.Message);
            StringAssert.EndsWith("on interp)", Assert.Throws<DivideByZeroException>(() => (1 / x).Sum()).Message);
        }
        Assert.AreSame(outer, Device.Current);
        await Compute.SynchronizeAsync();
        Assert.AreEqual(new[] { 0, 5, 10 }, await x.ToArrayAsync());
    }

    [Test]
    public static void OneEnumChoosesTheDevice()
    {
        Device usual = Device.Current;
        try
        {
            Compute.Device = DeviceKind.Interp;
            Assert.AreEqual("interp", Device.Current.Name);
            StringAssert.EndsWith("on interp)", Assert.Throws<DivideByZeroException>(() => OnDevice(1, i => 1 / i)).Message);
            Assert.Throws<DeviceNotFoundException>(() => Device.Find("cuda:99"));
        }
        finally
        {
            Compute.Device = DeviceKind.Default;
        }
        Assert.AreSame(usual, Device.Current);
    }

    [Test]
    public static void EventsFollowTheirQueues()
    {
        using var x = new DeviceArray<int>(1000);
        using DeviceQueue first = new(), second = new();
        using DeviceEvent start = first.Record();
        using (first.Use()) Compute.For(1000, i => x[i] = i);
        using DeviceEvent end = first.Record();
        second.WaitFor(end);
        using (second.Use()) Assert.AreEqual(499500, x.Sum());
        Assert.GreaterOrEqual(end.SecondsSince(start), 0);
        Assert.IsTrue(end.IsDone);
    }

    [Test]
    public static async Task APrefetchIsTheOnlyUpload()
    {
        using var x = DeviceArray.From(new[] { 1, 2, 3 });
        using var queue = new DeviceQueue();
        long uploads = Device.Current.MemoryBytes == 0 ? 0 : 1;
        using (queue.Use()) x.Prefetch();
        using DeviceEvent arrived = queue.Record();
        await arrived.WaitAsync();
        Assert.AreEqual((true, uploads), (arrived.IsDone, x.Uploads));
        Assert.AreEqual((6L, uploads), (x.Sum(), x.Uploads));
    }

    [Test]
    public static void ConfigureOverridesTheEnvironment()
    {
        Device usual = Device.Find(DeviceKind.Default);
        try
        {
            Compute.Configure("ISOKERN_DEVICE", "interp");
            Device chosen = Device.Find(DeviceKind.Default);
            Assert.AreEqual(("interp", true), (chosen.Name, chosen.KeepsSameBits));
        }
        finally
        {
            Compute.Configure("ISOKERN_DEVICE", null);
        }
        Assert.AreSame(usual, Device.Find(DeviceKind.Default));
        Assert.Throws<ArgumentException>(() => Compute.Configure("ISOKERN_THREDS", "1"));
    }

    [Test]
    public static void ATableSeesWritesUnderItsOtherName()
    {
        foreach (int[] other in new[] { new int[2], s_twiceNamed })
        {
            int[] seen = new int[2];
            Compute.For(2, i =>
            {
                other[i] = 7;
                seen[i] = s_twiceNamed[i];
            });
            Assert.AreEqual(s_twiceNamed, seen);
        }
    }

    [Test]
    public static void ThreadsMayWritePartsOfOneArray()
    {
        int[] y = new int[8000];
        Parallel.For(0, 8, part =>
        {
            for (int round = 0; round < 20; round++) Compute.For(1000, i => y[part * 1000 + i]++);
        });
        Assert.That(y, Is.All.EqualTo(20));
    }
}
