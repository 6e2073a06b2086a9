namespace Isokern.CudafyTests;

/// <summary>The device that ISOKERN_DEVICE names, reached as a CUDAfy program would.</summary>
internal static class Chosen
{
    public static eGPUType Target => Device.Current.Name.Split(':')[0] switch
    {
        "cuda" => eGPUType.Cuda,
        "opencl" => eGPUType.OpenCL,
        _ => eGPUType.Emulator,
    };

    public static GPGPU Gpu => CudafyHost.GetDevice(Target);

    /// <summary>With the type's kernels loaded.</summary>
    public static GPGPU GpuWith(Type kernels)
    {
        if (Gpu.CurrentModule?.Tag as Type == kernels) return Gpu;
        CudafyModule module = CudafyTranslator.Cudafy(kernels);
        module.Tag = kernels;
        Gpu.LoadModule(module);
        return Gpu;
    }

    public static int[] Count(int length) => [.. Enumerable.Range(0, length)];

    public static T[] Fetch<T>(T[] onDevice, int length) where T : struct
    {
        var values = new T[length];
        Gpu.CopyFromDevice(onDevice, values);
        return values;
    }

    public static void Refused(string reason, TestDelegate misuse) => Refused<CudafyHostException>(reason, misuse);

    public static void Refused<TError>(string reason, TestDelegate misuse) where TError : Exception =>
        StringAssert.Contains(reason, Assert.Throws<TError>(misuse, reason).Message);
}
