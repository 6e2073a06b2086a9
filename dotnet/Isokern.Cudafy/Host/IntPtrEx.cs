namespace Cudafy.Host;

/// <summary>
/// Reads and writes memory from HostAllocate, within its bounds. Offsets and counts are in elements, and a count of 0 means the
/// rest of the array. None of these waits for a stream.
/// </summary>
public static unsafe class IntPtrEx
{
    public static IntPtr AddOffset<T>(this IntPtr pt, long offset) where T : struct => (IntPtr)((byte*)pt + offset * PlainData.SizeOf<T>());

    public static void Set(this IntPtr ptr, int offset, int value) => *PinnedMemory.AddressOf<int>(ptr, offset, 1) = value;

    public static void Set(this IntPtr ptr, int offset, uint value) => *PinnedMemory.AddressOf<uint>(ptr, offset, 1) = value;

    public static void Set(this IntPtr ptr, int offset, long value) => *PinnedMemory.AddressOf<long>(ptr, offset, 1) = value;

    public static void Set(this IntPtr ptr, int offset, ulong value) => *PinnedMemory.AddressOf<ulong>(ptr, offset, 1) = value;

    public static void Set(this IntPtr ptr, int offset, float value) => *PinnedMemory.AddressOf<float>(ptr, offset, 1) = value;

    public static void Set(this IntPtr ptr, int offset, double value) => *PinnedMemory.AddressOf<double>(ptr, offset, 1) = value;

    public static void Write<T>(this IntPtr ptr, T[] srcData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        GPGPU.CopyOnHost(srcData, srcOffset, ptr, dstOffset, OrRest(count, srcData, srcOffset));

    public static void Write<T>(this IntPtr ptr, T[,] srcData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        GPGPU.CopyOnHost(srcData, srcOffset, ptr, dstOffset, OrRest(count, srcData, srcOffset));

    public static void Write<T>(this IntPtr ptr, T[,,] srcData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        GPGPU.CopyOnHost(srcData, srcOffset, ptr, dstOffset, OrRest(count, srcData, srcOffset));

    public static void Read<T>(this IntPtr ptr, T[] dstData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        GPGPU.CopyOnHost(ptr, srcOffset, dstData, dstOffset, OrRest(count, dstData, dstOffset));

    public static void Read<T>(this IntPtr ptr, T[,] dstData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        GPGPU.CopyOnHost(ptr, srcOffset, dstData, dstOffset, OrRest(count, dstData, dstOffset));

    public static void Read<T>(this IntPtr ptr, T[,,] dstData, int srcOffset = 0, int dstOffset = 0, int count = 0) =>
        GPGPU.CopyOnHost(ptr, srcOffset, dstData, dstOffset, OrRest(count, dstData, dstOffset));

    private static int OrRest(int count, Array array, int offset) => count != 0 ? count : DeviceView.RequireHost(array).Length - offset;
}
