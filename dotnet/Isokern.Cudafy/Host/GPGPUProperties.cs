using static Isokern.Interop.ik_device_fact;

namespace Cudafy.Host;

/// <summary>A number is 0 if the device does not tell.</summary>
public sealed class GPGPUProperties
{
    internal GPGPUProperties(Device device, eGPUType type, int deviceId, bool useAdvanced)
    {
        (Name, PlatformName, DeviceId, UseAdvanced) = (device.Description, device.Name, deviceId, useAdvanced);
        IsSimulated = type == eGPUType.Emulator;
        int capability = type switch { eGPUType.Cuda => (int)Ask(device, IK_FACT_COMPUTE_CAPABILITY), eGPUType.OpenCL => 12, _ => 30 };
        Capability = new Version(capability / 10, capability % 10);
        TotalMemory = Ask(device, IK_FACT_TOTAL_BYTES);
        ClockRate = (int)Ask(device, IK_FACT_CLOCK_KHZ);
        MultiProcessorCount = (int)Ask(device, IK_FACT_PROCESSORS);
        MaxThreadsPerMultiProcessor = (int)Ask(device, IK_FACT_PROCESSOR_ITEMS);
        CanMapHostMemory = Ask(device, IK_FACT_MAPS_HOST_MEMORY) != 0;
        (MaxThreadsPerBlock, SharedMemoryPerBlock) = (device.MostGroupItems, device.MostSharedBytes);
        bool isCuda = type == eGPUType.Cuda;
        MaxThreadsSize = new dim3(MaxThreadsPerBlock, MaxThreadsPerBlock, isCuda ? 64 : MaxThreadsPerBlock);
        MaxGridSize = isCuda ? new dim3(int.MaxValue, 65535, 65535) : new dim3(int.MaxValue, int.MaxValue, int.MaxValue);
        (RegistersPerBlock, DeviceOverlap) = (isCuda ? 65536 : 0, isCuda);
    }

    public string Name { get; }
    /// <summary>Isokern's name for the device, such as "cuda:0".</summary>
    public string PlatformName { get; }
    public int DeviceId { get; }
    public bool UseAdvanced { get; }
    public bool IsSimulated { get; }
    /// <summary>CUDA's compute capability. It is 1.2 for OpenCL, and 3.0 for the emulator, which has all that needs.</summary>
    public Version Capability { get; }
    public ulong TotalMemory { get; }
    public long TotalGlobalMem => (long)TotalMemory;
    /// <summary>In kilohertz.</summary>
    public int ClockRate { get; }
    public int MultiProcessorCount { get; }
    public int MaxThreadsPerMultiProcessor { get; }
    public int MaxThreadsPerBlock { get; }
    public int SharedMemoryPerBlock { get; }
    public int RegistersPerBlock { get; }
    public dim3 MaxThreadsSize { get; }
    public dim3 MaxGridSize { get; }
    public int WarpSize { get; } = Warp.Size;
    public bool CanMapHostMemory { get; }
    /// <summary>Whether streams can run at the same time.</summary>
    public bool DeviceOverlap { get; }
    /// <summary>CUDA's figure. More can be used, since constant memory is kept with the device's arrays.</summary>
    public int TotalConstantMemory { get; } = 65536;
    public int MemoryPitch { get; } = int.MaxValue;
    /// <summary>That of every allocation.</summary>
    public int TextureAlignment { get; } = 256;
    /// <summary>Whether it is known to use NVIDIA's TCC driver, which Isokern never asks.</summary>
    public bool HighPerformanceDriver { get; }

    internal static unsafe ulong Ask(Device device, ik_device_fact fact)
    {
        ulong value;
        Native.Raw.ik_device_query(device.Handle, fact, &value).CheckOnHost();
        return value;
    }
}
