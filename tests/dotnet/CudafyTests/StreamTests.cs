using System.Diagnostics;

namespace Isokern.CudafyTests;

public static class StreamTests
{
    private const int Length = 1 << 20;

    // With no checks, a launch does not wait for a GPU.
    [Cudafy, Kernel(Checks = false)]
    private static void Double(GThread thread, int[] x, int[] y) => y[thread.get_global_id(0)] = 2 * x[thread.get_global_id(0)];

    [Test]
    public static void UsesOfAnArrayAreOrderedAcrossStreams()
    {
        GPGPU gpu = GpuWith(typeof(StreamTests));
        int[] x = gpu.Allocate<int>(Length), y = gpu.Allocate<int>(Length), z = gpu.Allocate<int>(Length), got = new int[2 * Length];
        IntPtr source = gpu.HostAllocate<int>(2 * Length), result = gpu.HostAllocate<int>(2 * Length);
        source.Write(Count(2 * Length));
        foreach (int start in new[] { 0, Length })
        {
            gpu.CopyToDeviceAsync(source, start, x, 0, Length, 1);
            gpu.LaunchAsync(Length / 256, 256, 2, Double, x, y);
            gpu.CopyOnDeviceAsync(y, 0, z, 0, Length, 3);
            gpu.CopyFromDeviceAsync(z, 0, result, start, Length, 4);
        }
        gpu.SynchronizeStream(4);
        result.Read(got);
        Assert.IsTrue(got.SequenceEqual(Count(2 * Length).Select(n => 2 * n)));
        gpu.FreeAll();
        gpu.HostFreeAll();
    }

    [Test]
    public static void AnArrayOutlivesTheStreamThatFilledIt()
    {
        GPGPU gpu = GpuWith(typeof(StreamTests));
        int[] x = gpu.Allocate<int>(3), got = new int[3];
        IntPtr post = gpu.HostAllocate<int>(3);
        gpu.CopyToDeviceAsync([1, 2, 3], 0, x, 0, 3, 7, post);
        gpu.DestroyStream(7);
        Refused("stream 7 was never used, or has been destroyed", () => gpu.SynchronizeStream(7));
        gpu.LaunchAsync(1, 3, 8, Double, x, x);
        gpu.CopyFromDeviceAsync(x, 0, got, 0, 3, 8, post);
        gpu.SynchronizeStream(8);
        Assert.AreEqual(new[] { 2, 4, 6 }, got);
    }

    [Test]
    public static void TheTimerCountsMilliseconds()
    {
        GPGPU gpu = CudafyHost.CreateDevice(Target);
        Refused("needs a StartTimer", () => gpu.StopTimer());
        var around = Stopwatch.StartNew();
        gpu.StartTimer();
        Thread.Sleep(20);
        float elapsed = gpu.StopTimer();
        Assert.That(elapsed, Is.InRange(10f, around.ElapsedMilliseconds + 1f));
    }
}
