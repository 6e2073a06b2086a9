using Isokern.Import.Library;

namespace Cudafy.IntegerIntrinsics;

/// <summary>CUDA's functions of these names, on every device.</summary>
public static class IntegerIntrinsicsFunctions
{
    public static int popcount(this GThread thread, uint val) => (int)Primitives.PopCount(val);

    public static int popcountll(this GThread thread, ulong val) => (int)Primitives.PopCount(val);

    public static int clz(this GThread thread, int val) => (int)Primitives.LeadingZeros((uint)val);

    public static int clzll(this GThread thread, long val) => (int)Primitives.LeadingZeros((ulong)val);

    public static int mul24(this GThread thread, int x, int y) => (x << 8 >> 8) * (y << 8 >> 8);

    public static uint umul24(this GThread thread, uint x, uint y) => (x & 0xFFFFFF) * (y & 0xFFFFFF);

    public static int mulhi(this GThread thread, int x, int y) => Primitives.MultiplyHigh(x, y);

    public static uint umulhi(this GThread thread, uint x, uint y) => Primitives.MultiplyHigh(x, y);

    public static long mul64hi(this GThread thread, long x, long y) => Primitives.MultiplyHigh(x, y);

    public static ulong umul64hi(this GThread thread, ulong x, ulong y) => Primitives.MultiplyHigh(x, y);
}
