using Isokern.Launching;

namespace Isokern;

/// <summary>Runs C# on a GPU, or on the CPU's vector units. Any thread may call it.</summary>
public static partial class Compute
{
    private static DeviceKind s_device;

    /// <summary>Where all work runs, except within <see cref="Isokern.Device.Use"/>.</summary>
    /// <exception cref="DeviceNotFoundException"/>
    public static DeviceKind Device
    {
        get => s_device;
        set => (DeviceQueue.ForProcess, s_device) = (value == DeviceKind.Default ? null : Isokern.Device.Find(value).DefaultQueue, value);
    }

    /// <summary>Whether a bad index or a division by zero throws. <see cref="KernelAttribute.Checks"/> turns that off for one kernel.</summary>
    public static bool Checks { get; set; } = true;

    /// <summary>The name that the process has asked for, or else empty. Finding the device would start drivers.</summary>
    internal static unsafe string NamedDevice =>
        DeviceQueue.ForProcess?.Device.Name ?? Utf8.Collect(sink => Native.ik_setting("ISOKERN_DEVICE", sink, null));

    /// <summary>Runs the body for each index below the count, in no order. It waits only to copy back a T[], or for a check that might fail.</summary>
    /// <exception cref="UnsupportedCodeException"/>
    public static void For(int count, Action<int> body) => Launch(count, 1, body, default(ValueTuple));

    /// <inheritdoc cref="For(int, Action{int})"/>
    public static void For(long count, Action<long> body) => Prepare(1, body, default(ValueTuple)).Launch(count, DeviceQueue.Current);

    /// <summary>The last index varies fastest, as in a rectangular array.</summary>
    public static void For(int rows, int columns, Action<int, int> body) => For(new Grid(rows, columns), body);

    /// <inheritdoc cref="For(int, int, Action{int, int})"/>
    public static void For(int layers, int rows, int columns, Action<int, int, int> body) => For(new Grid(layers, rows, columns), body);

    /// <summary>A grid can have groups, whose items cooperate through <see cref="Group"/> and <see cref="Warp"/>.</summary>
    public static void For(Grid grid, Action<int> body) => Launch(grid, 1, body, default(ValueTuple));

    /// <inheritdoc cref="For(Grid, Action{int})"/>
    public static void For(Grid grid, Action<int, int> body) => Launch(grid, 2, body, default(ValueTuple));

    /// <inheritdoc cref="For(Grid, Action{int})"/>
    public static void For(Grid grid, Action<int, int, int> body) => Launch(grid, 3, body, default(ValueTuple));

    /// <summary>Reads what the body has captured now, and does the rest on another thread. Await it before any other use of its arrays.</summary>
    public static Task ForAsync(Grid grid, Action<int> body) => LaunchAsync(grid, 1, body);

    /// <inheritdoc cref="ForAsync(Grid, Action{int})"/>
    public static Task ForAsync(Grid grid, Action<int, int> body) => LaunchAsync(grid, 2, body);

    /// <inheritdoc cref="ForAsync(Grid, Action{int})"/>
    public static Task ForAsync(Grid grid, Action<int, int, int> body) => LaunchAsync(grid, 3, body);

    /// <inheritdoc cref="ForAsync(Grid, Action{int})"/>
    public static Task ForAsync(int rows, int columns, Action<int, int> body) => ForAsync(new Grid(rows, columns), body);

    /// <inheritdoc cref="ForAsync(Grid, Action{int})"/>
    public static Task ForAsync(int layers, int rows, int columns, Action<int, int, int> body) => ForAsync(new Grid(layers, rows, columns), body);

    /// <summary>Waits for all work on the current device.</summary>
    public static void Synchronize() => Isokern.Device.Current.Synchronize();

    public static Task SynchronizeAsync() => Isokern.Device.Current.SynchronizeAsync();

    /// <summary>Overrides one of Isokern's environment variables, such as ISOKERN_THREADS. Null ends the override.</summary>
    public static void Configure(string name, string? value) => Native.ik_configure(name, value).Check();

    private static void Launch<TArguments>(Grid grid, int rank, Delegate body, TArguments arguments) where TArguments : struct
    {
        RequireIntIndices(grid);
        Prepare(rank, body, arguments).Launch(grid, DeviceQueue.Current);
    }

    private static Task LaunchAsync(Grid grid, int rank, Delegate body)
    {
        RequireIntIndices(grid);
        Prepared prepared = Prepare(rank, body, default(ValueTuple));
        DeviceQueue queue = DeviceQueue.Current ?? Isokern.Device.Current.DefaultQueue;
        return Task.Run(() =>
        {
            prepared.Launch(grid, queue);
            queue.Synchronize();
        });
    }

    private static Prepared Prepare<TArguments>(int rank, Delegate body, TArguments arguments) where TArguments : struct
    {
        var list = ArgumentList.Rent();
        return new Prepared(DelegateKernel<TArguments>.Prepare(body, rank, ref arguments, list), list);
    }

    private static void RequireIntIndices(Grid grid)
    {
        if (grid.LongestSide > 1UL << 31) throw new ArgumentOutOfRangeException(nameof(grid), $"an int cannot count {grid.LongestSide} items; pass a long count and take a long index");
    }

    private readonly record struct Prepared(Kernel Kernel, ArgumentList Arguments)
    {
        public void Launch(Grid grid, DeviceQueue? queue) => Arguments.LaunchAndReturn(Kernel, grid, queue);
    }
}
