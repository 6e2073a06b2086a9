using System.Diagnostics;

namespace Isokern.Tests;

public static class LifetimeTests
{
    [Test]
    public static void ARepeatedLaunchMakesNoGarbage()
    {
        if (IsMono) Assert.Ignore("Mono's delegates can be told apart only by a call that allocates");
        using var x = new DeviceArray<float>(8);
        float[] plain = new float[8];
        static Action<int> Body(DeviceArray<float> x, float[] plain, float a) => i => x[i] = a * plain[i];
        static void Scale(int i, DeviceArray<float> x, float a) => x[i] *= a;
        // Each delegate is new, as when a method makes its lambda again.
        Action<int>[] bodies = [.. Enumerable.Range(0, 200).Select(a => Body(x, plain, a))];
        long before = 0;
        for (int round = 0; round < bodies.Length; round++)
        {
            if (round == 100) before = GC.GetAllocatedBytesForCurrentThread();
            Compute.For(8, bodies[round]);
            Compute.For(8, Scale, x, 2f);
        }
        Assert.AreEqual(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }

    private static DeviceArray<int>? s_global;

    // The next test runs it as a whole process.
    [Test]
    public static void ALaunchNeedNotBeWaitedFor()
    {
        s_global = new DeviceArray<int>(1000);
        Compute.For(1000, i => s_global[i] = i);
    }

    [Test]
    public static void AProcessEndsQuietlyWithALaunchPending()
    {
        var start = new ProcessStartInfo(Process.GetCurrentProcess().MainModule!.FileName)
        {
            Arguments = $"\"{typeof(LifetimeTests).Assembly.Location}\" {nameof(ALaunchNeedNotBeWaitedFor)}",
            UseShellExecute = false,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        using Process child = Process.Start(start)!;
        string errors = child.StandardError.ReadToEnd();
        child.WaitForExit();
        Assert.AreEqual((0, ""), (child.ExitCode, errors), child.StandardOutput.ReadToEnd());
    }

    [Test]
    public static void ThreadsRaceToAKernelAndMemoryStaysFlat()
    {
        static void Round(int launches)
        {
            Task[] threads = [.. Enumerable.Range(1, 32).Select(step => Task.Factory.StartNew(() =>
            {
                using var x = new DeviceArray<int>(64);
                for (int launch = 0; launch < launches; launch++) Compute.For(64, i => x[i] += step);
                Assert.AreEqual(launches * step, x.Get(63));
            }, TaskCreationOptions.LongRunning))];
            Task.WaitAll(threads);
            GC.Collect();
        }
        static (long Managed, long Resident) Used() => (GC.GetTotalMemory(true), Process.GetCurrentProcess().WorkingSet64);
        Round(200);
        // A leak would show in every quarter, and the runtime's own growth shows in only some.
        var used = Enumerable.Range(0, 5).Select(quarter =>
        {
            if (quarter != 0) Round(25_000 / 32 + 1);
            return Used();
        }).ToArray();
        Console.WriteLine($"100,000 launches added {used[4].Managed - used[0].Managed} managed bytes and {used[4].Resident - used[0].Resident} resident ones");
        Assert.Less(Enumerable.Range(0, 4).Min(i => used[i + 1].Managed - used[i].Managed), 100_000);
        Assert.Less(Enumerable.Range(0, 4).Min(i => used[i + 1].Resident - used[i].Resident), 600_000);
    }

    [Test]
    public static void DroppedArraysAreCollectedInTime()
    {
        // A test also runs this on a GPU with 64 MB. On the host, only the reported pressure brings a collection about.
        if (IsMono && Device.Current.MemoryBytes == 0) Assert.Ignore("Mono ignores memory pressure");
        int collections = GC.CollectionCount(2);
        for (int round = 0; round < 1000; round++)
        {
            var dropped = new DeviceArray<int>(2 << 20);
            Compute.For(1, i => dropped[i] = 1);
        }
        Assert.Greater(GC.CollectionCount(2), collections);
    }

    [Test]
    public static void HandlesMayGoInAnyOrder()
    {
        static (DeviceArray<int>, Kernel, DeviceEvent) Orphans()
        {
            var queue = new DeviceQueue();
            return (DeviceArray.From(new[] { 1, 2, 3 }).Slice(1, 2), KernelModule.Compile(((Delegate)Double).Method).GetKernel(nameof(Double)), queue.Record());
        }
        var (slice, kernel, moment) = Orphans();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        kernel.Launch(2, slice);
        moment.Wait();
        Assert.AreEqual(new[] { 4, 6 }, slice.ToArray());
    }

    [Test]
    public static void DisposingOnAnotherThreadIsSafe()
    {
        for (int round = 0; round < 20; round++)
        {
            var x = new DeviceArray<int>(10_000);
            void Step() => Compute.For(10_000, i => x[i]++);
            Step();
            Task disposal = Task.Run(x.Dispose);
            Assert.Throws<ObjectDisposedException>(() =>
            {
                while (true) Step();
            });
            disposal.Wait();
        }
    }

    private static void Double(int i, DeviceArray<int> x) => x[i] *= 2;
}
