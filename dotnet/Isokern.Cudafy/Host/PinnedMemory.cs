namespace Cudafy.Host;

/// <summary>All the memory from HostAllocate. An IntPtr has no length of its own, so each use is checked against this list.</summary>
internal static unsafe class PinnedMemory
{
    private static readonly object s_changing = new();
    // Replaced and never changed, so that setting one element takes no lock.
    private static volatile Block[] s_blocks = [];

    public static IntPtr Allocate(GPGPU owner, long bytes)
    {
        void* address;
        ulong size = (ulong)Math.Max(bytes, 1);
        Native.Raw.ik_memory_allocate(owner.Device.Handle, ik_memory_kind.IK_MEMORY_PINNED, size, &address).CheckOnHost();
        lock (s_changing) s_blocks = [.. s_blocks, new Block(owner, (long)address, bytes)];
        return (IntPtr)address;
    }

    public static void Free(IntPtr start)
    {
        if (FreeWhere(block => block.Start == (long)start) == 0)
            throw new CudafyHostException("the pointer is not one that HostAllocate gave, or it has been freed");
    }

    public static void FreeAll(GPGPU owner) => FreeWhere(block => block.Owner == owner);

    public static T* AddressOf<T>(IntPtr pointer, long offset, long count)
    {
        long room = -1;
        foreach (Block block in s_blocks)
        {
            // The end of one block may be the start of another.
            if ((long)pointer >= block.Start) room = Math.Max(room, block.Start + block.Bytes - (long)pointer);
        }
        if (room < 0) throw new CudafyHostException("the pointer is not into memory from HostAllocate, or that has been freed");
        Failures.RequireRange(offset, count, room / PlainData.SizeOf<T>(), "the pinned memory");
        return (T*)pointer + offset;
    }

    public static Span<T> Elements<T>(IntPtr pointer, int offset, int count) => new(AddressOf<T>(pointer, offset, count), count);

    private static int FreeWhere(Predicate<Block> isChosen)
    {
        Block[] chosen;
        lock (s_changing) (chosen, s_blocks) = (Array.FindAll(s_blocks, isChosen), Array.FindAll(s_blocks, block => !isChosen(block)));
        foreach (Block block in chosen) Native.Raw.ik_memory_release((void*)block.Start).CheckOnHost();
        return chosen.Length;
    }

    private readonly record struct Block(GPGPU Owner, long Start, long Bytes);
}
