namespace Isokern.CudafyTests;

public static class LaunchTests
{
    private enum Sign : byte { Plus, Minus }

    private struct Offset
    {
        public bool IsUsed;
        public double Amount;
    }

    [Cudafy]
    private static void Add(GThread thread, int amount, int[] x)
    {
        int i = thread.threadIdx.x + thread.blockIdx.x * thread.blockDim.x;
        if (i < x.Length) x[i] = Sum(x[i], amount);
    }

    [Cudafy]
    private static int Sum(int a, int b) => a + b;

    [Cudafy]
    private static void Mix(sbyte small, Offset offset, char letter, Sign sign, uint count, float scale, bool isOn, double[] result)
    {
        if (isOn) result[0] = (sign == Sign.Minus ? -1 : 1) * scale * (small + letter + count + (offset.IsUsed ? offset.Amount : 0));
    }

    [Cudafy]
    private static void Overrun(GThread thread, int[] x) => x[thread.blockIdx.x] = 1;

    [Cudafy]
    private static void Divide(int divisor, int[] x) => x[0] /= divisor;

    [Cudafy, Kernel(Checks = false)]
    private static void OverrunUnchecked(GThread thread, int[] x) => x[thread.blockIdx.x] = 2;

    [Test]
    public static void AKernelIsLaunchedByNameAndByDelegate()
    {
        GPGPU gpu = GpuWith(typeof(LaunchTests));
        int[] x = gpu.CopyToDevice(Count(100));
        gpu.Launch(4, 32, "Add", 1, x);
        gpu.Launch(4, 32, Add, 10, x);
        gpu.LaunchAsync(100, 1, 1, "Add", 100, x);
        gpu.LaunchAsync(1, 100, 2, Add, 1000, x);
        Assert.AreEqual(Enumerable.Range(1111, 100), Fetch(x, 100));
    }

#if NET
    // The binder is no part of netstandard2.1.
    [Test]
    public static void AKernelIsLaunchedDynamically()
    {
        GPGPU gpu = GpuWith(typeof(LaunchTests));
        int[] x = gpu.Allocate<int>(3);
        gpu.Launch().Add(1, x);
        gpu.Launch(1, 2).Add(10, x);
        gpu.Launch(3, 1, streamId: 1).Add(100, x);
        Assert.AreEqual(new[] { 111, 110, 100 }, Fetch(x, 3));
        Refused("no loaded module has a kernel \"add\"", () => gpu.Launch().add(1, x));
        Refused("not by name", () => gpu.Launch().Add(x: x, amount: 1));
    }
#endif

    [Test]
    public static void ArgumentsKeepTheirValues()
    {
        GPGPU gpu = GpuWith(typeof(LaunchTests));
        double[] result = gpu.Allocate<double>();
        object[] arguments = [-3, new Offset { IsUsed = true, Amount = 0.5 }, '€', Sign.Minus, 7, 2, true, result];
        gpu.Launch(1, 1, "Mix", arguments);
        gpu.CopyFromDevice(result, out double got);
        Assert.AreEqual(-2 * (-3 + '€' + 7 + 0.5), got);

        void With(int index, object value) => gpu.Launch(1, 1, "Mix", [.. arguments.Select((old, i) => i == index ? value : old)]);
        Refused("takes System.SByte as \"small\", and was given System.Int32 200", () => With(0, 200));
        Refused("takes System.UInt32 as \"count\", and was given System.Int32 -1", () => With(4, -1));
        Refused("takes System.Single as \"scale\", and was given System.Double 0.1", () => With(5, 0.1));
        Refused("takes System.Single as \"scale\", and was given System.Int32 16777217", () => With(5, 16777217));
        Refused("Offset as \"offset\", and was given System.Decimal", () => With(1, 1m));
    }

    [Test]
    public static void AWrongLaunchIsRefused()
    {
        GPGPU gpu = GpuWith(typeof(LaunchTests));
        int[] x = gpu.Allocate<int>(4), freed = gpu.Allocate<int>(4);
        gpu.Free(freed);
        Refused("the argument \"x\" of kernel \"Add\" is an array of the host's", () => gpu.Launch(1, 1, Add, 1, new int[4]));
        Refused("the argument \"x\" of kernel \"Add\" has been freed", () => gpu.Launch(1, 1, Add, 1, freed));
        Refused("and was given System.UInt32[]", () => gpu.Launch(1, 1, "Add", 1, gpu.Allocate<uint>(4)));
        Refused("and was given System.Int32[,]", () => gpu.Launch(1, 1, "Add", 1, gpu.Allocate<int>(2, 2)));
        Refused("and was given System.Single 1", () => gpu.Launch(1, 1, "Add", 1f, x));
        Refused("and was given null", () => gpu.Launch(1, 1, "Add", 1, null));
        Refused("takes 2 arguments, and was given 1", () => gpu.Launch(1, 1, "Add", x));
        Refused("\"Sum\" is a helper", () => gpu.Launch(1, 1, "Sum", 1, 2));
        Refused("cannot have (0, 1, 1) blocks", () => gpu.Launch(0, 1, Add, 1, x));
        Refused("blocks of (1, -1, 1) threads", () => gpu.Launch(1, new dim3(1, -1), Add, 1, x));
        Refused("the device's limit", () => gpu.Launch(1, 1 << 20, Add, 1, x));
        Refused("is of Isokern.CudafyTests.LaunchTests, not of", () => gpu.Launch(1, 1, Namesake.Add, 1, x));
        Assert.AreEqual(new int[4], Fetch(x, 4));
    }

    [Test]
    public static void AFaultThrowsAndTheNextLaunchWorks()
    {
        GPGPU gpu = GpuWith(typeof(LaunchTests));
        int[] x = gpu.Allocate<int>(4);
        Refused<IndexOutOfRangeException>("used element 4 of \"x\", which has 4", () => gpu.Launch(5, 1, Overrun, x));
        Refused<DivideByZeroException>("LaunchTests.cs:", () => gpu.Launch(1, 1, "Divide", 0, x));
        gpu.Launch(1, 4, Add, 1, x);
        Assert.AreEqual(new[] { 2, 2, 2, 2 }, Fetch(x, 4));
    }

    [Test]
    public static void ChecksCanBeTurnedOff()
    {
        GPGPU gpu = GpuWith(typeof(LaunchTests));
        int[] whole = gpu.Allocate<int>(3), part = gpu.Cast(0, whole, 1);
        gpu.Launch(3, 1, OverrunUnchecked, part);
        Compute.Checks = false;
        try
        {
            gpu.LoadModule(CudafyTranslator.Cudafy());
        }
        finally
        {
            Compute.Checks = true;
        }
        gpu.Launch(2, 1, Overrun, part);
        Assert.AreEqual(new[] { 1, 1, 2 }, Fetch(whole, 3));
    }

    [Test]
    public static void ThreadsShareADevice()
    {
        GPGPU gpu = GpuWith(typeof(LaunchTests));
        int[] total = gpu.Allocate<int>();
        Parallel.For(0, 200, i =>
        {
            int[] own = gpu.CopyToDevice(new[] { i });
            gpu.LaunchAsync(1, 1, i % 3, Add, 1, own);
            gpu.Lock();
            gpu.CopyToDevice(new[] { gpu.GetValue(total, 0) + gpu.GetValue(own, 0) }, total);
            gpu.Unlock();
            gpu.Free(own);
        });
        Assert.AreEqual(200 * 201 / 2, gpu.GetValue(total, 0));
        Refused("has not locked", gpu.Unlock);
    }

    private static class Namesake
    {
        public static void Add(GThread thread, int amount, int[] x) => x[thread.threadIdx.x] -= amount;
    }
}
