namespace Cudafy.Host;

// Copies to, from and within the device. Offsets and counts are in elements, in memory order.
public abstract unsafe partial class GPGPU
{
    private enum Direction { ToDevice, ToHost }

    public char[] CopyToDevice(string text) => CopyToDevice(text.ToCharArray());

    /// <summary>Allocates, and then copies.</summary>
    public T[] CopyToDevice<T>(T[] hostArray) where T : struct => (T[])UploadNew<T>(hostArray);

    public T[,] CopyToDevice<T>(T[,] hostArray) where T : struct => (T[,])UploadNew<T>(hostArray);

    public T[,,] CopyToDevice<T>(T[,,] hostArray) where T : struct => (T[,,])UploadNew<T>(hostArray);

    /// <summary>The shapes must be the same.</summary>
    public void CopyToDevice<T>(T[] hostArray, T[] devArray) where T : struct => CopyWhole<T>(hostArray, devArray, Direction.ToDevice);

    public void CopyToDevice<T>(T[,] hostArray, T[,] devArray) where T : struct => CopyWhole<T>(hostArray, devArray, Direction.ToDevice);

    public void CopyToDevice<T>(T[,,] hostArray, T[,,] devArray) where T : struct => CopyWhole<T>(hostArray, devArray, Direction.ToDevice);

    public void CopyToDevice<T>(T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count) where T : struct =>
        Copy(DeviceView.HostElements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToDevice);

    /// <summary>The shapes must be the same.</summary>
    public void CopyFromDevice<T>(T[] devArray, T[] hostArray) where T : struct => CopyWhole<T>(hostArray, devArray, Direction.ToHost);

    public void CopyFromDevice<T>(T[,] devArray, T[,] hostArray) where T : struct => CopyWhole<T>(hostArray, devArray, Direction.ToHost);

    public void CopyFromDevice<T>(T[,,] devArray, T[,,] hostArray) where T : struct => CopyWhole<T>(hostArray, devArray, Direction.ToHost);

    public void CopyFromDevice<T>(T[] devArray, int devOffset, T[] hostArray, int hostOffset, int count) where T : struct =>
        Copy(DeviceView.HostElements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToHost);

    public void CopyFromDevice<T>(T[,] devArray, int devOffset, T[] hostArray, int hostOffset, int count) where T : struct =>
        Copy(DeviceView.HostElements<T>(hostArray, hostOffset, count), devArray, devOffset, Direction.ToHost);

    /// <summary>Gives the first element.</summary>
    public void CopyFromDevice<T>(T[] devArray, out T hostData) where T : struct => hostData = GetValue(devArray, 0);

    public T GetValue<T>(T[] devArray, int x) where T : struct => Fetch<T>(devArray, [x]);

    public T GetValue<T>(T[,] devArray, int x, int y) where T : struct => Fetch<T>(devArray, [x, y]);

    public T GetValue<T>(T[,,] devArray, int x, int y, int z) where T : struct => Fetch<T>(devArray, [x, y, z]);

    public void CopyOnDevice<T>(T[] srcDevArray, T[] dstDevArray) where T : struct
    {
        Failures.RequireSameShape(Find(srcDevArray).Shape, Find(dstDevArray).Shape);
        CopyWithin(srcDevArray, 0, dstDevArray, 0, Find(srcDevArray).Length, DefaultStream);
    }

    public void CopyOnDevice<T>(T[] srcDevArray, int srcOffset, T[] dstDevArray, int dstOffset, int count) where T : struct =>
        CopyWithin(srcDevArray, srcOffset, dstDevArray, dstOffset, count, DefaultStream);

    public void CopyOnDevice<T>(T[,] srcDevArray, int srcOffset, T[,] dstDevArray, int dstOffset, int count) where T : struct =>
        CopyWithin(srcDevArray, srcOffset, dstDevArray, dstOffset, count, DefaultStream);

    public void CopyOnDevice<T>(T[,,] srcDevArray, int srcOffset, T[,,] dstDevArray, int dstOffset, int count) where T : struct =>
        CopyWithin(srcDevArray, srcOffset, dstDevArray, dstOffset, count, DefaultStream);

    public void CopyOnDeviceAsync<T>(T[] srcDevArray, int srcOffset, T[] dstDevArray, int dstOffset, int count, int streamId)
        where T : struct => CopyWithin(srcDevArray, srcOffset, dstDevArray, dstOffset, count, streamId);

    public void CopyOnDeviceAsync<T>(T[,] srcDevArray, int srcOffset, T[,] dstDevArray, int dstOffset, int count, int streamId)
        where T : struct => CopyWithin(srcDevArray, srcOffset, dstDevArray, dstOffset, count, streamId);

    public void CopyOnDeviceAsync<T>(T[,,] srcDevArray, int srcOffset, T[,,] dstDevArray, int dstOffset, int count, int streamId)
        where T : struct => CopyWithin(srcDevArray, srcOffset, dstDevArray, dstOffset, count, streamId);

    private static void Enqueue(DeviceQueue stream, void* to, void* from, long bytes)
    {
        using Lease queue = stream.Handle.Borrow();
        if (bytes != 0) Native.Raw.ik_memory_copy(queue, to, from, (ulong)bytes).CheckOnHost();
    }

    private Array UploadNew<T>(Array hostArray)
    {
        Array made = AllocateUnset<T>(HostShape(hostArray));
        CopyWhole<T>(hostArray, made, Direction.ToDevice);
        return made;
    }

    private void CopyWhole<T>(Array hostArray, Array devArray, Direction direction)
    {
        (int[] host, int[] device) = (HostShape(hostArray), Find(devArray).Shape);
        if (direction == Direction.ToDevice) Failures.RequireSameShape(host, device);
        else Failures.RequireSameShape(device, host);
        Copy(PlainData.Elements<T>(hostArray), devArray, 0, direction);
    }

    private T Fetch<T>(Array devArray, int[] indices) where T : struct
    {
        int[] shape = Find(devArray).Shape;
        long flat = 0;
        for (int axis = 0; axis < shape.Length; axis++)
        {
            Failures.RequireRange(indices[axis], 1, shape[axis], $"dimension {axis} of the device array");
            flat = flat * shape[axis] + indices[axis];
        }
        T value = default;
        Copy(new Span<T>(&value, 1), devArray, flat, Direction.ToHost);
        return value;
    }

    // With no stream it comes after the work of all of them, and has finished when it returns. With one, only pinned memory
    // may still be in use then.
    private void Copy<T>(Span<T> host, Array devArray, long devOffset, Direction direction, int? streamId = null)
    {
        using Turn turn = TakeTurn();
        DeviceView view = Find(devArray);
        byte* onDevice = view.AddressOf(devOffset, host.Length);
        DeviceQueue stream = Stream(streamId ?? DefaultStream);
        if (streamId is null && _streams.Count != 0) Synchronize();
        view.Allocation.OrderUse(stream, writes: direction == Direction.ToDevice);
        fixed (T* onHost = host)
        {
            long bytes = (long)host.Length * view.ElementSize;
            if (direction == Direction.ToDevice) Enqueue(stream, onDevice, onHost, bytes);
            else Enqueue(stream, onHost, onDevice, bytes);
            if (streamId is null) Finish(stream);
        }
    }

    private void CopyWithin(Array source, int sourceOffset, Array destination, int destinationOffset, long count, int streamId)
    {
        using Turn turn = TakeTurn();
        (DeviceView read, DeviceView written) = (Find(source), Find(destination));
        byte* from = read.AddressOf(sourceOffset, count), to = written.AddressOf(destinationOffset, count);
        long bytes = count * read.ElementSize;
        if (read.Allocation == written.Allocation && Math.Abs(to - from) < bytes)
            throw new CudafyHostException("the source and the destination of a copy on the device overlap");
        DeviceQueue stream = Stream(streamId);
        read.Allocation.OrderUse(stream, writes: false);
        written.Allocation.OrderUse(stream, writes: true);
        Enqueue(stream, to, from, bytes);
    }
}
