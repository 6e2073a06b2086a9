using System.Globalization;

namespace Cudafy.Host;

/// <summary>Finds devices, and keeps one <see cref="GPGPU"/> for each.</summary>
public static class CudafyHost
{
    private static readonly Dictionary<(eGPUType Type, int Id), GPGPU> s_made = [];

    /// <summary>0 if there is no driver. The emulator's count is 1.</summary>
    public static int GetDeviceCount(eGPUType type) => Usable(type).Length;

    public static IEnumerable<GPGPUProperties> GetDeviceProperties(eGPUType type, bool useAdvanced = true) =>
        [.. Usable(type).Select((device, id) => new GPGPUProperties(device, type, id, useAdvanced))];

    /// <summary>The same object each time, until that is disposed.</summary>
    /// <exception cref="CudafyHostException">There is no such device. No other is ever given in its place.</exception>
    public static GPGPU GetDevice(eGPUType type = eGPUType.Cuda, int deviceId = 0)
    {
        lock (s_made)
        {
            if (s_made.TryGetValue((type, deviceId), out GPGPU? known) && !known.IsDisposed) return known;
            Device device = Usable(type).ElementAtOrDefault(deviceId) ?? throw Absent(type, deviceId);
            return s_made[(type, deviceId)] = type switch
            {
                eGPUType.Cuda => new CudaGPU(device, deviceId),
                eGPUType.OpenCL => new OpenCLDevice(device, deviceId),
                _ => new EmulatedGPU(device),
            };
        }
    }

    /// <inheritdoc cref="GetDevice(eGPUType, int)"/>
    public static GPGPU GetDevice(eArchitecture arch, int deviceId = 0) => GetDevice(
        arch == eArchitecture.Emulator ? eGPUType.Emulator : arch >= eArchitecture.OpenCL ? eGPUType.OpenCL : eGPUType.Cuda, deviceId);

    /// <inheritdoc cref="GetDevice(eGPUType, int)"/>
    public static GPGPU GetGPGPU(eGPUType type, int deviceId = 0) => GetDevice(type, deviceId);

    /// <summary>Disposes the device's present object, if it has one, and makes another.</summary>
    public static GPGPU CreateDevice(eGPUType type, int deviceId = 0)
    {
        Live().Find(gpu => (gpu.Type, gpu.DeviceId) == (type, deviceId))?.Dispose();
        return GetDevice(type, deviceId);
    }

    public static bool DeviceCreated(eGPUType type, int deviceId = 0) => Live().Exists(gpu => (gpu.Type, gpu.DeviceId) == (type, deviceId));

    /// <summary>Disposes it. False if that had been done.</summary>
    public static bool RemoveDevice(GPGPU gpu)
    {
        bool wasLive = !gpu.IsDisposed;
        gpu.Dispose();
        return wasLive;
    }

    /// <summary>Disposes them all, and counts them.</summary>
    public static int ClearDevices() => Live().Count(RemoveDevice);

    public static void ClearAllDeviceMemories() => Live().ForEach(gpu => gpu.FreeAll());

    private static List<GPGPU> Live()
    {
        lock (s_made) return [.. s_made.Values.Where(gpu => !gpu.IsDisposed)];
    }

    private static string Backend(eGPUType type) => type switch
    {
        eGPUType.Cuda => "cuda",
        eGPUType.OpenCL => "opencl",
        eGPUType.Emulator => Compute.NamedDevice == "interp" ? "interp" : "cpu",
        _ => throw new CudafyHostException($"{type} is no eGPUType"),
    };

    private static Device[] Usable(eGPUType type)
    {
        string backend = Backend(type);
        // Listing devices starts the drivers, which the CPU does not need.
        if (type == eGPUType.Emulator) return [Device.Find(backend)];
        return [.. Device.All.Where(device => device.IsUsable && device.Name.StartsWith($"{backend}:", StringComparison.Ordinal))
            .OrderBy(device => int.Parse(device.Name[(backend.Length + 1)..], CultureInfo.InvariantCulture))];
    }

    private static CudafyHostException Absent(eGPUType type, int deviceId)
    {
        try
        {
            Device.Find(Backend(type));
            return new CudafyHostException($"there is no {type} device {deviceId}: the ids go from 0 to {GetDeviceCount(type) - 1}");
        }
        catch (DeviceNotFoundException reason)
        {
            return new CudafyHostException(reason, $"there is no {type} device, though eGPUType.Emulator runs anywhere: {reason.Message}");
        }
    }
}
