using System.Collections.Concurrent;

namespace Isokern;

public enum DeviceKind
{
    /// <summary>The one that ISOKERN_DEVICE names, or else the best that keeps the same-bits promise.</summary>
    Default,
    Cuda,
    OpenCL,
    /// <summary>The best GPU of any kind.</summary>
    Gpu,
    Cpu,
    /// <summary>The CPU, without libLLVM.</summary>
    Interp,
}

/// <summary>A GPU or the CPU. It lasts as long as the process.</summary>
public sealed unsafe class Device
{
    private static readonly ConcurrentDictionary<ik_device, Device> s_known = new();
    private DeviceQueue? _defaultQueue;
    private bool? _sharesHostMemory;

    private Device(ik_device handle) => Handle = handle;

    /// <summary>In order of preference, with those that were rejected. This starts every driver.</summary>
    public static IReadOnlyList<Device> All
    {
        get
        {
            List<Device> all = [];
            while (true)
            {
                Native.ik_device_at((nuint)all.Count, out ik_device next).Check();
                if (next.IsNull) return all;
                all.Add(Of(next));
            }
        }
    }

    /// <summary>Where work that is given from here would run.</summary>
    public static Device Current => DeviceQueue.Current?.Device ?? Find(DeviceKind.Default);

    /// <summary>Such as "cuda:0" or "cpu".</summary>
    public string Name => Utf8.At(Info->name);
    public string Description => Utf8.At(Info->description);
    /// <summary>Why it was rejected or passed over, or why another back end serves it. Otherwise empty.</summary>
    public string Reason => Utf8.At(Info->reason);
    public bool IsUsable => Info->usable != 0;
    public bool IsGpu => Info->is_gpu != 0;
    public bool KeepsSameBits => Info->same_bits != 0;
    /// <summary>0 if it uses the host's memory.</summary>
    public long MemoryBytes => (long)Info->memory_bytes;
    public int MostGroupItems => (int)Info->group_items;
    public int MostSharedBytes => (int)Info->shared_bytes;
    public DeviceQueue DefaultQueue => _defaultQueue ??= DeviceQueue.DefaultOf(this);

    internal ik_device Handle { get; }
    internal bool SharesHostMemory => _sharesHostMemory ??= Name is "cpu" or "interp";
    private ik_device_info* Info => Native.ik_device_describe(Handle);

    /// <exception cref="DeviceNotFoundException"/>
    public static Device Find(DeviceKind kind)
    {
        if (kind != DeviceKind.Default) return Find(kind.ToString().ToLowerInvariant());
        Native.ik_device_default(out ik_device found).Check();
        return Of(found);
    }

    /// <summary>Takes what ISOKERN_DEVICE takes, such as "cuda:1".</summary>
    /// <exception cref="DeviceNotFoundException"/>
    public static Device Find(string name)
    {
        Native.ik_device_find(name, out ik_device found).Check();
        return Of(found);
    }

    /// <inheritdoc cref="DeviceQueue.Use"/>
    public IDisposable Use() => DefaultQueue.Use();

    /// <summary>Waits for all its queues.</summary>
    public void Synchronize() => Native.ik_device_synchronize(Handle).Check();

    public Task SynchronizeAsync() => Task.Run(Synchronize);

    public override string ToString() => $"{Name}: {Description}";

    private static Device Of(ik_device handle) => s_known.GetOrAdd(handle, static handle => new Device(handle));
}
