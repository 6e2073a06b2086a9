namespace Cudafy.Host;

// Pinned memory of the host's, and the copies that use it.
public abstract unsafe partial class GPGPU
{
    public bool SupportsSmartCopy { get; } = true;
    /// <summary>It is only remembered. The copies that take a staging post work either way.</summary>
    public bool IsSmartCopyEnabled { get; private set; }

    /// <summary>Copies bytes between any two addresses of the host's, unchecked.</summary>
    public static void CopyMemory(IntPtr Destination, IntPtr Source, uint Length) =>
        Buffer.MemoryCopy((void*)Source, (void*)Destination, Length, Length);

    public static void CopyOnHost<T>(T[] nativeHostArraySrc, int srcOffset, IntPtr hostAllocatedMemory, int dstOffset, int count) =>
        Pack<T>(nativeHostArraySrc, srcOffset, hostAllocatedMemory, dstOffset, count);

    public static void CopyOnHost<T>(T[,] nativeHostArraySrc, int srcOffset, IntPtr hostAllocatedMemory, int dstOffset, int count) =>
        Pack<T>(nativeHostArraySrc, srcOffset, hostAllocatedMemory, dstOffset, count);

    public static void CopyOnHost<T>(T[,,] nativeHostArraySrc, int srcOffset, IntPtr hostAllocatedMemory, int dstOffset, int count) =>
        Pack<T>(nativeHostArraySrc, srcOffset, hostAllocatedMemory, dstOffset, count);

    public static void CopyOnHost<T>(IntPtr hostAllocatedMemory, int srcOffset, T[] nativeHostArrayDst, int dstOffset, int count) =>
        Unpack<T>(hostAllocatedMemory, srcOffset, nativeHostArrayDst, dstOffset, count);

    public static void CopyOnHost<T>(IntPtr hostAllocatedMemory, int srcOffset, T[,] nativeHostArrayDst, int dstOffset, int count) =>
        Unpack<T>(hostAllocatedMemory, srcOffset, nativeHostArrayDst, dstOffset, count);

    public static void CopyOnHost<T>(IntPtr hostAllocatedMemory, int srcOffset, T[,,] nativeHostArrayDst, int dstOffset, int count) =>
        Unpack<T>(hostAllocatedMemory, srcOffset, nativeHostArrayDst, dstOffset, count);

    /// <summary>Pinned memory, whose contents are unspecified. <see cref="IntPtrEx"/> reads and writes it.</summary>
    public IntPtr HostAllocate<T>(int x) => AllocatePinned<T>([x]);

    public IntPtr HostAllocate<T>(int x, int y) => AllocatePinned<T>([x, y]);

    public IntPtr HostAllocate<T>(int x, int y, int z) => AllocatePinned<T>([x, y, z]);

    public void HostFree(IntPtr ptr) => PinnedMemory.Free(ptr);

    public void HostFreeAll() => PinnedMemory.FreeAll(this);

    public void CopyToDevice<T>(IntPtr hostArray, int hostOffset, T[] devArray, int devOffset, int count) where T : struct =>
        Copy(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToDevice);

    public void CopyFromDevice<T>(T[] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count) where T : struct =>
        Copy(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToHost);

    public void CopyToDeviceAsync<T>(IntPtr hostArray, int hostOffset, T[] devArray, int devOffset, int count, int streamId = 0)
        where T : struct => Copy(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToDevice, streamId);

    public void CopyToDeviceAsync<T>(IntPtr hostArray, int hostOffset, T[,] devArray, int devOffset, int count, int streamId = 0)
        where T : struct => Copy(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToDevice, streamId);

    public void CopyToDeviceAsync<T>(IntPtr hostArray, int hostOffset, T[,,] devArray, int devOffset, int count, int streamId = 0)
        where T : struct => Copy(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToDevice, streamId);

    public void CopyFromDeviceAsync<T>(T[] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count, int streamId = 0)
        where T : struct => Copy(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToHost, streamId);

    public void CopyFromDeviceAsync<T>(T[,] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count, int streamId = 0)
        where T : struct => Copy(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToHost, streamId);

    public void CopyFromDeviceAsync<T>(T[,,] devArray, int devOffset, IntPtr hostArray, int hostOffset, int count, int streamId = 0)
        where T : struct => Copy(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToHost, streamId);

    public void EnableSmartCopy() => IsSmartCopyEnabled = true;

    public void DisableSmartCopy() => IsSmartCopyEnabled = false;

    /// <summary>It has finished with the host array when it returns, and leaves the staging post alone.</summary>
    public void CopyToDeviceAsync<T>(
        T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count, int streamId, IntPtr stagingPost) where T : struct =>
        Copy(DeviceView.HostElements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToDevice, streamId);

    /// <summary>It has finished with the host array when it returns, and leaves the staging post alone.</summary>
    public void CopyFromDeviceAsync<T>(
        T[] devArray, int devOffset, T[] hostArray, int hostOffset, int count, int streamId, IntPtr stagingPost) where T : struct =>
        Copy(DeviceView.HostElements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToHost, streamId);

    private static void Pack<T>(Array source, int sourceOffset, IntPtr pinned, int pinnedOffset, int count) =>
        DeviceView.HostElements<T>(source, sourceOffset, count).CopyTo(PinnedMemory.Elements<T>(pinned, pinnedOffset, count));

    private static void Unpack<T>(IntPtr pinned, int pinnedOffset, Array destination, int destinationOffset, int count) =>
        PinnedMemory.Elements<T>(pinned, pinnedOffset, count).CopyTo(DeviceView.HostElements<T>(destination, destinationOffset, count));

    private IntPtr AllocatePinned<T>(int[] shape)
    {
        using Turn turn = TakeTurn();
        return PinnedMemory.Allocate(this, Failures.SizeOf(shape, PlainData.SizeOf<T>()));
    }
}
