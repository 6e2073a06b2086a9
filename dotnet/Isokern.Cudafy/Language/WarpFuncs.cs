namespace Cudafy.WarpShuffleFunctions;

/// <summary>
/// Another lane's value. The width, a power of two, cuts the warp into sections. A lane whose source lies outside its section
/// gets its own value.
/// </summary>
public static class WarpFuncs
{
    public static int Shuffle(this GThread thread, int var, int srcLane, int width = Warp.Size) =>
        Warp.Shuffle(var, Within(width, srcLane));

    public static float Shuffle(this GThread thread, float var, int srcLane, int width = Warp.Size) =>
        Warp.Shuffle(var, Within(width, srcLane));

    public static int ShuffleUp(this GThread thread, int var, uint delta, int width = Warp.Size) =>
        Warp.Shuffle(var, Below(width, delta));

    public static float ShuffleUp(this GThread thread, float var, uint delta, int width = Warp.Size) =>
        Warp.Shuffle(var, Below(width, delta));

    public static int ShuffleDown(this GThread thread, int var, uint delta, int width = Warp.Size) =>
        Warp.Shuffle(var, Above(width, delta));

    public static float ShuffleDown(this GThread thread, float var, uint delta, int width = Warp.Size) =>
        Warp.Shuffle(var, Above(width, delta));

    public static int ShuffleXor(this GThread thread, int var, int laneMask, int width = Warp.Size) =>
        Warp.Shuffle(var, Across(width, laneMask));

    public static float ShuffleXor(this GThread thread, float var, int laneMask, int width = Warp.Size) =>
        Warp.Shuffle(var, Across(width, laneMask));

    private static int Within(int width, int lane) => (Warp.Lane & -width) | (lane & (width - 1));

    private static int Below(int width, uint distance) => distance <= (Warp.Lane & (width - 1)) ? Warp.Lane - (int)distance : Warp.Lane;

    private static int Above(int width, uint distance) => distance <= (~Warp.Lane & (width - 1)) ? Warp.Lane + (int)distance : Warp.Lane;

    // As in CUDA, a lane can read an earlier section and not a later one.
    private static int Across(int width, int bits) => (Warp.Lane ^ bits) <= (Warp.Lane | (width - 1)) ? Warp.Lane ^ bits : Warp.Lane;
}
