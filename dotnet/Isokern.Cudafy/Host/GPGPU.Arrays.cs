namespace Cudafy.Host;

// Making and freeing device arrays.
public abstract unsafe partial class GPGPU
{
    private readonly HashSet<Allocation> _allocations = [];

    /// <summary>One element.</summary>
    public T[] Allocate<T>() where T : struct => Allocate<T>(1);

    /// <summary>The array that is given back stands for the elements, which start as zeros. On the host it is empty.</summary>
    public T[] Allocate<T>(int x) where T : struct => (T[])AllocateZeros<T>([x]);

    public T[,] Allocate<T>(int x, int y) where T : struct => (T[,])AllocateZeros<T>([x, y]);

    public T[,,] Allocate<T>(int x, int y, int z) where T : struct => (T[,,])AllocateZeros<T>([x, y, z]);

    /// <summary>Takes the array's shape, and not its contents.</summary>
    public T[] Allocate<T>(T[] hostArray) where T : struct => (T[])AllocateZeros<T>(HostShape(hostArray));

    public T[,] Allocate<T>(T[,] hostArray) where T : struct => (T[,])AllocateZeros<T>(HostShape(hostArray));

    public T[,,] Allocate<T>(T[,,] hostArray) where T : struct => (T[,,])AllocateZeros<T>(HostShape(hostArray));

    /// <summary>Sets the elements to zero.</summary>
    public void Set<T>(T[] devArray) where T : struct => Clear(devArray, 0, null);

    public void Set<T>(T[,] devArray) where T : struct => Clear(devArray, 0, null);

    public void Set<T>(T[,,] devArray) where T : struct => Clear(devArray, 0, null);

    public void Set<T>(T[] devArray, int offset, int count) where T : struct => Clear(devArray, offset, count);

    public void Set<T>(T[,] devArray, int offset, int count) where T : struct => Clear(devArray, offset, count);

    public void Set<T>(T[,,] devArray, int offset, int count) where T : struct => Clear(devArray, offset, count);

    /// <summary>The casts of an array go with it. Freeing a cast leaves its array alone.</summary>
    public void Free(object devArray)
    {
        using Turn turn = TakeTurn();
        DeviceView view = Find(devArray);
        view.IsDropped = true;
        if (!view.IsCast && _allocations.Remove(view.Allocation)) view.Allocation.Free();
    }

    public void FreeAll()
    {
        using Turn turn = TakeTurn();
        Allocation[] all = [.. _allocations];
        _allocations.Clear();
        foreach (Allocation allocation in all) allocation.Free();
    }

    public bool IsOnGPU(object data) => DeviceView.Of(data) is { IsFreed: false } view && view.Allocation.Owner == this;

    public void VerifyOnGPU(object data) => Find(data);

    /// <summary>Why the object is not one of this device's arrays, or null if it is.</summary>
    internal string? FaultOf(object? devArray) => DeviceView.Of(devArray) switch
    {
        null when devArray is Array => "is an array of the host's; use one that Allocate or CopyToDevice gave",
        null => devArray is null ? "is null" : $"is {Names.Of(devArray.GetType())}, which is no array",
        { IsFreed: true } => "has been freed",
        { Allocation.Owner: var owner } when owner != this => $"belongs to {owner.Device.Name}, not to {Device.Name}",
        _ => null,
    };

    private static int[] HostShape(Array hostArray) => PlainData.ShapeOf(DeviceView.RequireHost(hostArray));

    private DeviceView Find(object? devArray) =>
        FaultOf(devArray) is string fault ? throw new CudafyHostException($"the device array {fault}") : DeviceView.Of(devArray)!;

    private Array AllocateUnset<T>(int[] shape)
    {
        using Turn turn = TakeTurn();
        var allocation = new Allocation(this, Failures.SizeOf(shape, PlainData.SizeOf<T>()));
        _allocations.Add(allocation);
        return new DeviceView(allocation, 0, shape, PlainData.SizeOf<T>(), isCast: false).NewPlaceholder<T>();
    }

    private Array AllocateZeros<T>(int[] shape)
    {
        Array made = AllocateUnset<T>(shape);
        Clear(made, 0, null);
        return made;
    }

    private void Clear(Array devArray, int offset, long? count)
    {
        using Turn turn = TakeTurn();
        DeviceView view = Find(devArray);
        count ??= view.Length;
        byte* first = view.AddressOf(offset, count.Value);
        view.Allocation.OrderUse(Device.DefaultQueue, writes: true);
        using Lease queue = Device.DefaultQueue.Handle.Borrow();
        if (count != 0) Native.Raw.ik_memory_fill(queue, first, 0, (ulong)(count.Value * view.ElementSize)).CheckOnHost();
    }
}
