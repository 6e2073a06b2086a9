using System.Runtime.InteropServices;

namespace Isokern.Launching;

/// <summary>One launch's arguments. Each thread keeps one to use again, so that a launch makes no garbage.</summary>
internal sealed unsafe class ArgumentList
{
    [ThreadStatic] private static ArgumentList? t_spare;
    private Entry[] _entries = new Entry[16];
    private byte[] _bytes = new byte[256];
    private int _byteCount;

    /// <summary>Of the kernel's parameters, among which each extent is one.</summary>
    public int Count { get; private set; }
    /// <summary>Of the user's arguments.</summary>
    public int Given { get; private set; }
    /// <summary>Changes each time that the list is given back.</summary>
    public int Use { get; private set; }

    public static ArgumentList Rent()
    {
        ArgumentList list = t_spare ?? new ArgumentList();
        t_spare = null;
        return list;
    }

    public void AddBytes(ref byte first, int size)
    {
        Append(ref first, size);
        Given++;
    }

    public void AddDeviceArray(DeviceArray array, int rank)
    {
        if (rank > 1 && rank != array.Rank) throw WrongRank(rank, array.Rank);
        Append(new Entry { Resident = array });
        for (int axis = 0; axis < rank; axis++) AppendExtent(rank == 1 ? array.LongLength : array.Extents[axis]);
        Given++;
    }

    public void AddHostArray(Array array, int elementSize, int rank)
    {
        if (rank > 1 && rank != array.Rank) throw WrongRank(rank, array.Rank);
        for (int axis = 0; axis < array.Rank; axis++)
        {
            if (array.GetLowerBound(axis) != 0) throw new ArgumentException("a kernel cannot use an array whose indices do not start at 0");
        }
        Append(new Entry { Host = array, Size = elementSize });
        for (int axis = 0; axis < rank; axis++) AppendExtent(rank == 1 ? array.LongLength : array.GetLength(axis));
        Given++;
    }

    public bool Holds(Array array)
    {
        for (int i = 0; i < Count; i++)
        {
            if (_entries[i].Host == array) return true;
        }
        return false;
    }

    public void Clear()
    {
        Array.Clear(_entries, 0, Count);
        (Count, Given, _byteCount) = (0, 0, 0);
    }

    /// <summary>Arrays of the host's have their new contents when this returns, even by throwing.</summary>
    public void LaunchAndReturn(Kernel kernel, Grid grid, DeviceQueue? queue)
    {
        var turns = new ArrayTurns();
        try
        {
            for (int i = 0; i < Count; i++) turns.Add(_entries[i].Host);
            turns.Wait(queue);
            Launch(kernel, grid.Native, queue);
            for (int i = 0; i < Count; i++)
            {
                if (_entries[i].Wrapper.IsNull) continue;
                // Releasing it would bring them back too, but could not report a failure.
                void* memory;
                ik_guard guard;
                Native.Raw.ik_array_acquire(_entries[i].Wrapper, ik_host_access.IK_HOST_READ, &memory, &guard).Check();
                Native.Raw.ik_guard_release(guard);
            }
        }
        finally
        {
            for (int i = 0; i < Count; i++) _entries[i].Release();
            turns.End();
            Clear();
            Use++;
            t_spare = this;
        }
    }

    private static ArgumentException WrongRank(int wanted, int given) => new($"the kernel takes an array of rank {wanted}, and was given one of rank {given}");

    private void Launch(Kernel kernel, ik_grid grid, DeviceQueue? queue)
    {
        using Lease code = kernel.Handle.Borrow(), order = queue?.Handle.Borrow() ?? default;
        grid.queue = order;
        ik_argument* arguments = stackalloc ik_argument[Count];
        fixed (byte* bytes = _bytes)
        {
            for (int i = 0; i < Count; i++)
            {
                ref Entry entry = ref _entries[i];
                arguments[i] = entry.Resident is not null ? new() { array = entry.Lease = entry.Resident.Handle.Borrow() }
                    : entry.Host is not null ? new() { array = Wrap(i) }
                    : new() { bytes = bytes + entry.Offset, size = (nuint)entry.Size };
            }
            Native.Raw.ik_launch(code, queue?.Device.Handle ?? default, &grid, arguments, (nuint)Count, null).Check();
        }
    }

    private ik_array Wrap(int index)
    {
        ref Entry entry = ref _entries[index];
        // One array under two names must be one array on the device too.
        for (int i = 0; i < index; i++)
        {
            if (_entries[i].Host == entry.Host) return _entries[i].Wrapper;
        }
        entry.Pin = GCHandle.Alloc(entry.Host, GCHandleType.Pinned);
        ik_array wrapper;
        Native.Raw.ik_array_wrap((void*)entry.Pin.AddrOfPinnedObject(), (ulong)(entry.Host!.LongLength * entry.Size), &wrapper).Check();
        return entry.Wrapper = wrapper;
    }

    private void AppendExtent(long extent) => Append(ref *(byte*)&extent, sizeof(long));

    private void Append(ref byte first, int size)
    {
        if (_byteCount + size > _bytes.Length) Array.Resize(ref _bytes, 2 * (_byteCount + size));
        MemoryMarshal.CreateReadOnlySpan(ref first, size).CopyTo(_bytes.AsSpan(_byteCount));
        Append(new Entry { Offset = _byteCount, Size = size });
        _byteCount += size;
    }

    private void Append(in Entry entry)
    {
        if (Count == _entries.Length) Array.Resize(ref _entries, 2 * Count);
        _entries[Count++] = entry;
    }

    private struct Entry
    {
        public DeviceArray? Resident;
        public Array? Host;
        public int Offset, Size;

        // These three are held only during the launch.
        public Lease Lease;
        public GCHandle Pin;
        public ik_array Wrapper;

        public void Release()
        {
            Lease.Dispose();
            if (!Wrapper.IsNull) Native.Raw.ik_array_release(Wrapper);
            if (Pin.IsAllocated) Pin.Free();
        }
    }
}
