using System.Diagnostics;
using System.Runtime.InteropServices;

namespace Isokern.Bench;

/// <summary>One kernel in both languages, which must write the same bits.</summary>
internal sealed record Workload(Action CSharp, Action<Kernel> Twin, Func<long> TakeHash, DeviceArray[] Arrays) : IDisposable
{
    /// <summary>The same work in Parallel.For, and a check that throws if its results differ by much.</summary>
    public (Action Run, Action Check)? OnHost { get; init; }

    /// <summary>Hashes an output's bits, and clears it for the next contender.</summary>
    public static Func<long> HashOf(DeviceArray<float> output) => () => Take(output, output.Map(BitConverter.SingleToInt32Bits));

    /// <inheritdoc cref="HashOf(DeviceArray{float})"/>
    public static Func<long> HashOf(DeviceArray<int> output) => () => Take(output, output);

    public void Compare(string name, bool isQuick)
    {
        using var module = KernelModule.Parse(Marshal.PtrToStringUTF8(Twins.ModuleText(name))!);
        Kernel twin = module.GetKernel("kernel");
        void Run(bool hasChecks)
        {
            Compute.Checks = hasChecks;
            CSharp();
            Compute.Checks = true;
        }
        Action[] contenders = [() => Twin(twin), () => Run(false), () => Run(true)];
        long[] hashes = Array.ConvertAll(contenders, contender =>
        {
            contender();
            return TakeHash();
        });
        if (hashes[0] == 0 || hashes.Distinct().Count() != 1) throw new InvalidOperationException($"{name}: C# and C++ give different bits");
        if (Device.Current.IsGpu is false && OnHost is var (run, check))
        {
            run();
            CSharp();
            check();
            contenders = [.. contenders, run];
        }
        double[] seconds = Timing.Medians(contenders, isQuick);
        string versus = seconds.Length > 3 ? $"   {seconds[3] / seconds[2]:F1} times Parallel.For (the target is 5)" : "";
        Console.WriteLine($"{name,-24}{seconds[0] * 1e6,9:F1} us{seconds[0] / seconds[1],12:F2}{seconds[0] / seconds[2],12:F2}{versus}");
    }

    public void Dispose() => Array.ForEach(Arrays, array => array.Dispose());

    private static long Take<T>(DeviceArray<T> output, ArrayExpression<int> bits) where T : unmanaged
    {
        using DeviceArray<int> whole = bits, flat = whole.Slice(0, whole.LongLength);
        output.Assign(default(T));
        return flat.Zip(ArrayExpression.Range(flat.LongLength), (word, place) => word * (2 * place + 1)).Sum();
    }
}

internal static class Twins
{
    [DllImport("isokern_bench_twins", EntryPoint = "twin_module")]
    public static extern IntPtr ModuleText([MarshalAs(UnmanagedType.LPUTF8Str)] string name);

    [DllImport("isokern_bench_twins", EntryPoint = "twin_launch_triads")]
    public static extern void LaunchTriads([MarshalAs(UnmanagedType.LPUTF8Str)] string device, int items, int launches);
}

internal static class Timing
{
    /// <summary>Seconds a call, from batches of about 20 ms in which the contenders take turns.</summary>
    public static double[] Medians(Action[] contenders, bool isQuick)
    {
        static double Batch(Action contender, int calls)
        {
            // So that the last contender's threads have stopped spinning.
            if (!Device.Current.IsGpu) Thread.Sleep(25);
            long start = Stopwatch.GetTimestamp();
            for (int call = 0; call < calls; call++) contender();
            Compute.Synchronize();
            return Stopwatch.GetElapsedTime(start).TotalSeconds / calls;
        }
        int[] calls = Array.ConvertAll(contenders, contender => isQuick ? 1 : (int)Math.Ceiling(0.02 / Math.Min(Batch(contender, 1), Batch(contender, 1))));
        double[][] rounds = [.. Enumerable.Range(0, isQuick ? 1 : 15).Select(_ => contenders.Select((contender, i) => Batch(contender, calls[i])).ToArray())];
        return [.. contenders.Select((_, i) => rounds.Select(round => round[i]).Order().ElementAt(rounds.Length / 2))];
    }
}

internal static class Launches
{
    public static void Compare(bool isQuick)
    {
        const int Items = 256, Count = 2000;
        using DeviceArray<float> a = new(Items), b = new(Items), c = new(Items);
        float scale = 0.7f;
        string device = Device.Current.Name;
        Action<int> triad = i => a[i] = b[i] + scale * c[i];
        void InCSharp()
        {
            for (int launch = 0; launch < Count; launch++) Compute.For(Items, triad);
        }
        double[] seconds = Timing.Medians([() => Twins.LaunchTriads(device, Items, Count), InCSharp], isQuick);
        long before = GC.GetAllocatedBytesForCurrentThread();
        InCSharp();
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine($"{"launch",-24}{seconds[0] / Count * 1e6,9:F2} us; C# with checks adds {(seconds[1] - seconds[0]) / Count * 1e6:F2} us (the target is 2) and {garbage / Count} bytes of garbage");
    }
}
