namespace Cudafy.Host;

/// <summary>A device, with its arrays, modules and streams. Any thread may call it, and the calls take turns.</summary>
public abstract partial class GPGPU : IDisposable
{
    private readonly object _gate = new();
    private int _userLocks;

    private protected GPGPU(Device device, eGPUType type, int deviceId) => (Device, Type, DeviceId) = (device, type, deviceId);

    public int DeviceId { get; }
    public bool IsDisposed { get; private set; }
    public ulong TotalMemory => GPGPUProperties.Ask(Device, ik_device_fact.IK_FACT_TOTAL_BYTES);
    /// <summary>OpenCL does not tell, so there it is the total less this object's arrays.</summary>
    public ulong FreeMemory
    {
        get
        {
            using Turn turn = TakeTurn();
            return Type == eGPUType.OpenCL
                ? TotalMemory - Math.Min(TotalMemory, (ulong)_allocations.Sum(allocation => allocation.Bytes))
                : GPGPUProperties.Ask(Device, ik_device_fact.IK_FACT_FREE_BYTES);
        }
    }

    public bool IsLocked => _userLocks != 0;
    /// <summary>It is only remembered. Other threads are welcome either way.</summary>
    public bool IsMultithreadingEnabled { get; private set; }
    /// <summary>Always true: each call finds its own device.</summary>
    public bool IsCurrentContext { get; } = true;

    internal Device Device { get; }
    internal eGPUType Type { get; }

    public GPGPUProperties GetDeviceProperties(bool useAdvanced = true) => new(Device, Type, DeviceId, useAdvanced);

    /// <summary>For CUDA, the newest that the device has all of.</summary>
    public eArchitecture GetArchitecture()
    {
        if (Type != eGPUType.Cuda) return Type == eGPUType.OpenCL ? eArchitecture.OpenCL12 : eArchitecture.Emulator;
        ulong own = 256 + GPGPUProperties.Ask(Device, ik_device_fact.IK_FACT_COMPUTE_CAPABILITY);
        return Enum.GetValues(typeof(eArchitecture)).Cast<eArchitecture>().Last(known => (ulong)known <= own);
    }

    public void EnableMultithreading() => IsMultithreadingEnabled = true;

    public void DisableMultithreading() => IsMultithreadingEnabled = false;

    /// <summary>Not needed: each call finds its own device. It only checks that this one has not been disposed.</summary>
    public void SetCurrentContext() => TakeTurn().Dispose();

    /// <summary>Keeps other threads' calls waiting until <see cref="Unlock"/>.</summary>
    public void Lock()
    {
        TakeTurn();
        _userLocks++;
    }

    public void Unlock()
    {
        if (!Monitor.IsEntered(_gate)) throw new CudafyHostException("this thread has not locked the device");
        _userLocks--;
        Monitor.Exit(_gate);
    }

    /// <summary>Frees all that it has. <see cref="CudafyHost"/> then makes a new object for the device.</summary>
    public void Dispose()
    {
        lock (_gate)
        {
            if (IsDisposed) return;
            try
            {
                DestroyStreams();
                UnloadModules();
                FreeAll();
                HostFreeAll();
            }
            finally
            {
                IsDisposed = true;
            }
        }
        GC.SuppressFinalize(this);
    }

    private Turn TakeTurn()
    {
        Monitor.Enter(_gate);
        if (!IsDisposed) return new Turn(_gate);
        Monitor.Exit(_gate);
        throw new ObjectDisposedException(GetType().Name);
    }

    private readonly struct Turn(object gate) : IDisposable
    {
        public void Dispose() => Monitor.Exit(gate);
    }
}

public sealed class CudaGPU : GPGPU
{
    internal CudaGPU(Device device, int deviceId) : base(device, eGPUType.Cuda, deviceId) { }
}

public sealed class OpenCLDevice : GPGPU
{
    internal OpenCLDevice(Device device, int deviceId) : base(device, eGPUType.OpenCL, deviceId) { }
}

/// <summary>The CPU. It runs compiled code on all its cores, so a debugger cannot stop in a kernel.</summary>
public sealed class EmulatedGPU : GPGPU
{
    internal EmulatedGPU(Device device) : base(device, eGPUType.Emulator, 0) { }
}
