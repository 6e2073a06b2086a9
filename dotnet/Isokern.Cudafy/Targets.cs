namespace Cudafy;

public enum eGPUType
{
    /// <summary>The CPU, running compiled vector code.</summary>
    Emulator,
    Cuda,
    OpenCL,
}

public enum eLanguage { Cuda, OpenCL }

public enum ePlatform { Auto, x86, x64, All }

/// <summary>It can choose a kind of device. It never changes a module, each of which runs on all of them.</summary>
public enum eArchitecture : uint
{
    Unknown = 0,
    Emulator = 8,
    // 256 more than the compute capability.
    sm_10 = 266, sm_11, sm_12, sm_13,
    sm_20 = 276, sm_21,
    sm_30 = 286, sm_35 = 291, sm_37 = 293,
    sm_50 = 306, sm_52 = 308, sm_53,
    sm_60 = 316, sm_61, sm_62,
    sm_70 = 326, sm_72 = 328, sm_75 = 331,
    sm_80 = 336,
    OpenCL = 32778, OpenCL11, OpenCL12,
}

/// <summary>A place for a program to keep its choice of device. The library does not read it.</summary>
public static class CudafyModes
{
    private static eArchitecture? s_architecture;

    public static eGPUType Target { get; set; } = eGPUType.Cuda;
    public static int DeviceId { get; set; }
    public static eLanguage Language { get; set; }

    /// <summary>It follows <see cref="Target"/> until it is set.</summary>
    public static eArchitecture Architecture
    {
        get => s_architecture ?? Target switch
        {
            eGPUType.Emulator => eArchitecture.Emulator,
            eGPUType.OpenCL => eArchitecture.OpenCL,
            _ => eArchitecture.sm_50,
        };
        set => s_architecture = value;
    }
}
