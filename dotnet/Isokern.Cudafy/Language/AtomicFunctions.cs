namespace Cudafy.Atomics;

/// <summary>Each acts on an element of a device array or of shared memory, and gives its old value.</summary>
public static class AtomicFunctions
{
    public static int atomicAdd(this GThread thread, ref int address, int val) => Atomic.Add(ref address, val);

    public static uint atomicAdd(this GThread thread, ref uint address, uint val) => Atomic.Add(ref address, val);

    public static ulong atomicAdd(this GThread thread, ref ulong address, ulong val) => Atomic.Add(ref address, val);

    public static float atomicAdd(this GThread thread, ref float address, float val) => Atomic.Add(ref address, val);

    public static double atomicAdd(this GThread thread, ref double address, double val) => Atomic.Add(ref address, val);

    public static int atomicSub(this GThread thread, ref int address, int val) => Atomic.Add(ref address, -val);

    public static uint atomicSub(this GThread thread, ref uint address, uint val) => Atomic.Add(ref address, 0 - val);

    public static int atomicExch(this GThread thread, ref int address, int val) => Atomic.Exchange(ref address, val);

    public static uint atomicExch(this GThread thread, ref uint address, uint val) => Atomic.Exchange(ref address, val);

    public static ulong atomicExch(this GThread thread, ref ulong address, ulong val) => Atomic.Exchange(ref address, val);

    public static float atomicExch(this GThread thread, ref float address, float val) => Atomic.Exchange(ref address, val);

    public static int atomicMin(this GThread thread, ref int address, int val) => Atomic.Min(ref address, val);

    public static uint atomicMin(this GThread thread, ref uint address, uint val) => Atomic.Min(ref address, val);

    public static int atomicMax(this GThread thread, ref int address, int val) => Atomic.Max(ref address, val);

    public static uint atomicMax(this GThread thread, ref uint address, uint val) => Atomic.Max(ref address, val);

    public static int atomicAnd(this GThread thread, ref int address, int val) => Atomic.And(ref address, val);

    public static uint atomicAnd(this GThread thread, ref uint address, uint val) => Atomic.And(ref address, val);

    public static int atomicOr(this GThread thread, ref int address, int val) => Atomic.Or(ref address, val);

    public static uint atomicOr(this GThread thread, ref uint address, uint val) => Atomic.Or(ref address, val);

    public static int atomicXor(this GThread thread, ref int address, int val) => Atomic.Xor(ref address, val);

    public static uint atomicXor(this GThread thread, ref uint address, uint val) => Atomic.Xor(ref address, val);

    public static int atomicCAS(this GThread thread, ref int address, int compare, int val) =>
        Atomic.CompareExchange(ref address, val, compare);

    public static uint atomicCAS(this GThread thread, ref uint address, uint compare, uint val) =>
        Atomic.CompareExchange(ref address, val, compare);

    public static ulong atomicCAS(this GThread thread, ref ulong address, ulong compare, ulong val) =>
        Atomic.CompareExchange(ref address, val, compare);

    public static uint atomicIncEx(this GThread thread, ref uint address) => Atomic.Add(ref address, 1u);

    public static uint atomicDecEx(this GThread thread, ref uint address) => Atomic.Add(ref address, uint.MaxValue);

    /// <summary>Counts up, and from <paramref name="val"/> or above goes to 0.</summary>
    public static uint atomicInc(this GThread thread, ref uint address, uint val) => Cycle(ref address, val, isUpward: true);

    /// <summary>Counts down, and from 0 or above <paramref name="val"/> goes to that.</summary>
    public static uint atomicDec(this GThread thread, ref uint address, uint val) => Cycle(ref address, val, isUpward: false);

    private static uint Cycle(ref uint counter, uint top, bool isUpward)
    {
        uint seen = Atomic.Or(ref counter, 0u), expected;
        do
        {
            expected = seen;
            uint next = isUpward ? (seen >= top ? 0 : seen + 1) : (seen == 0 || seen > top ? top : seen - 1);
            seen = Atomic.CompareExchange(ref counter, next, expected);
        } while (seen != expected);
        return seen;
    }
}
