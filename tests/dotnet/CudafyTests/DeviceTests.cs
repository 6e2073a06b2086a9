namespace Isokern.CudafyTests;

public static class DeviceTests
{
    [Test]
    public static void TheEnumChoosesTheDevice()
    {
        GPGPUProperties properties = Gpu.GetDeviceProperties();
        Assert.AreEqual(Device.Current.Name, properties.PlatformName);
        Assert.AreEqual((Target == eGPUType.Cuda, Target == eGPUType.OpenCL), (Gpu is CudaGPU, Gpu is OpenCLDevice));
        Assert.AreEqual(Gpu is EmulatedGPU, properties.IsSimulated);
        Assert.Greater(properties.MultiProcessorCount, 0);
        Assert.Greater(Gpu.FreeMemory, 0);
        Assert.LessOrEqual(Gpu.FreeMemory, Gpu.TotalMemory);
        Assert.AreEqual(properties.Name, CudafyHost.GetDeviceProperties(Target).First().Name);
        Assert.AreSame(Gpu, CudafyHost.GetDevice(Gpu.GetArchitecture()));
        CudafyModes.Target = Target;
        Assert.AreSame(Gpu, CudafyHost.GetDevice(CudafyModes.Architecture));
    }

    [Test]
    public static void AnAbsentDeviceIsNotReplacedByAnother()
    {
        foreach (eGPUType type in new[] { eGPUType.Emulator, eGPUType.Cuda, eGPUType.OpenCL })
        {
            Refused($"there is no {type} device", () => CudafyHost.GetDevice(type, CudafyHost.GetDeviceCount(type)));
            Refused($"there is no {type} device", () => CudafyHost.GetDevice(type, -1));
        }
    }

    [Test]
    public static void TheEmulatorFollowsIsokernsSettings()
    {
        static string Emulator() => CudafyHost.GetDeviceProperties(eGPUType.Emulator).Single().PlatformName;
        string usual = Emulator();
        try
        {
            foreach (string name in new[] { "interp", "cpu" })
            {
                Compute.Configure("ISOKERN_DEVICE", name);
                Assert.AreEqual(name, Emulator());
            }
            Compute.Device = DeviceKind.Interp;
            Assert.AreEqual("interp", Emulator());
        }
        finally
        {
            Compute.Device = DeviceKind.Default;
            Compute.Configure("ISOKERN_DEVICE", null);
        }
        Assert.AreEqual(usual, Emulator());
    }

    [Test]
    public static void AnArrayBelongsToItsDevice()
    {
        if (Target == eGPUType.Emulator) Assert.Ignore("there is no second device");
        Refused("belongs to cpu", () => Fetch(CudafyHost.GetDevice(eGPUType.Emulator).Allocate<int>(), 1));
    }

    [Test]
    public static void ADisposedDeviceFreesAllAndIsMadeAnew()
    {
        GPGPU old = Gpu;
        int[] x = old.Allocate<int>();
        IntPtr pinned = old.HostAllocate<int>(1);
        Assert.IsTrue(CudafyHost.RemoveDevice(old));
        old.Dispose();
        Assert.IsFalse(CudafyHost.DeviceCreated(Target));
        Assert.Throws<ObjectDisposedException>(() => old.Allocate<int>());
        Refused("has been freed", () => Fetch(x, 1));
        Refused("has been freed", () => pinned.Set(0, 1));
        Refused("no module is loaded", () => Gpu.Launch(1, 1, "Add"));
    }
}
