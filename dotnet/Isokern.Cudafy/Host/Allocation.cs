namespace Cudafy.Host;

/// <summary>A block of a device's memory, and the streams whose work on it may be unfinished.</summary>
internal sealed unsafe class Allocation
{
    private readonly List<DeviceQueue> _readers = [];
    private DeviceQueue? _writer;

    public Allocation(GPGPU owner, long bytes)
    {
        void* address;
        ulong size = (ulong)Math.Max(bytes, 1);
        Native.Raw.ik_memory_allocate(owner.Device.Handle, ik_memory_kind.IK_MEMORY_DEVICE, size, &address).CheckOnHost();
        (Owner, Bytes) = (owner, bytes);
        Address = (byte*)address;
    }

    public GPGPU Owner { get; }
    public long Bytes { get; }
    public byte* Address { get; private set; }
    public bool IsFreed => Address == null;

    /// <summary>Makes the stream's next work follow every use that it could race with.</summary>
    public void OrderUse(DeviceQueue stream, bool writes)
    {
        if (!_readers.Contains(stream)) Follow(stream, _writer);
        if (writes)
        {
            foreach (DeviceQueue reader in _readers) Follow(stream, reader);
            _readers.Clear();
            _writer = stream;
        }
        else if (stream != _writer && !_readers.Contains(stream))
        {
            _readers.Add(stream);
        }
    }

    public void Free()
    {
        void* address = Address;
        Address = null;
        Native.Raw.ik_memory_release(address).CheckOnHost();
    }

    // A stream is finished before it is closed.
    private static void Follow(DeviceQueue stream, DeviceQueue? earlier)
    {
        if (earlier is null || earlier == stream || earlier.Handle.IsClosed) return;
        using DeviceEvent end = earlier.Record();
        stream.WaitFor(end);
    }
}
