using System.Runtime.CompilerServices;

namespace Isokern.Launching;

/// <summary>
/// A device with its own memory copies a host's array back whole. So launches that share one take turns, or each would undo
/// the other's writes. An array's lock is chosen by its hash, since the user may lock the array itself.
/// </summary>
internal struct ArrayTurns
{
    private static readonly object[] s_locks = [.. Enumerable.Range(0, 64).Select(_ => new object())];
    // A bit for each lock.
    private ulong _wanted, _held;

    public void Add(Array? array)
    {
        if (array is not null) _wanted |= 1ul << RuntimeHelpers.GetHashCode(array);
    }

    public void Wait(DeviceQueue? queue)
    {
        if (_wanted == 0 || (queue?.Device ?? Device.Current).SharesHostMemory) return;
        for (int i = 0; i < s_locks.Length; i++)
        {
            if ((_wanted >> i & 1) == 0) continue;
            Monitor.Enter(s_locks[i]);
            _held |= 1ul << i;
        }
    }

    public void End()
    {
        for (int i = 0; _held != 0; i++, _held >>= 1)
        {
            if ((_held & 1) != 0) Monitor.Exit(s_locks[i]);
        }
    }
}
