namespace Isokern.CudafyTests;

public static class ConstantTests
{
    [Cudafy]
    private static readonly int[] s_weights = [1, 2, 3];

    [Cudafy]
    private static readonly Pair[,] s_pairs = new Pair[2, 2];

    [Cudafy]
    private static readonly float[] s_unused = new float[2];

    private static readonly int[] s_expected = [1, 2, 3, 0];

    [Cudafy]
    private static void Read(int[] got)
    {
        for (int i = 0; i < s_weights.Length; i++) got[i] = s_weights[i];
        got[3] = s_pairs[1, 0].Sum();
    }

    [Test]
    public static void ConstantMemoryStartsAsItsFieldAndIsThenCopiedTo()
    {
        Gpu.LoadModule(CudafyTranslator.Cudafy());
        Assert.AreEqual(s_expected, Contents());
        Gpu.CopyToConstantMemory([4, 5, 6], s_weights);
        Gpu.CopyToConstantMemory(new Pair[,] { { default, default }, { new() { Small = 7, Large = 70 }, default } }, s_pairs);
        Gpu.CopyToConstantMemory([1f, 2f], s_unused);
        Assert.AreEqual(new[] { 4, 5, 6, 77 }, Contents());

        Gpu.CopyToConstantMemory([0, 8], 1, s_weights, 2, 1);
        IntPtr pinned = Gpu.HostAllocate<int>(2);
        pinned.Set(1, 9);
        Gpu.CopyToConstantMemoryAsync(pinned, 1, s_weights, 0, 1, 1);
        Assert.AreEqual(new[] { 9, 5, 8, 77 }, Contents());

        Gpu.LoadModule(Gpu.CurrentModule!.Clone());
        Assert.AreEqual(s_expected, Contents());
    }

    [Test]
    public static void AWrongCopyToConstantMemoryIsRefused()
    {
        GPGPU gpu = GpuWith(typeof(ConstantTests));
        Refused("cannot copy 2 elements to an array of 3", () => gpu.CopyToConstantMemory([1, 2], s_weights));
        Refused("at 2 do not lie within the constant memory \"s_weights\"", () => gpu.CopyToConstantMemory([1, 2], 0, s_weights, 2, 2));
        Refused("not the array of a [Cudafy] field", () => gpu.CopyToConstantMemory([1, 2, 3], new int[3]));
        Refused("is an array of the host's", () => gpu.CopyToDevice([1, 2, 3], s_weights));
    }

    [Test]
    public static void AFieldMustHaveTheSizeThatItWasTranslatedWith()
    {
        Resized.Table = null;
        Refused<CudafyCompileException>("the constant memory \"Table\" must hold an array", () => CudafyTranslator.Cudafy(typeof(Resized)));
        Resized.Table = new int[2];
        CudafyModule module = CudafyTranslator.Cudafy(typeof(Resized));
        Resized.Table = new int[3];
        Refused("no longer has the 2 elements", () => Gpu.LoadModule(module));
    }

    private static int[] Contents()
    {
        int[] got = Gpu.Allocate<int>(4);
        Gpu.Launch(1, 1, "Read", got);
        return Fetch(got, 4);
    }

    private struct Pair
    {
        public byte Small;
        public int Large;

        public readonly int Sum() => Small + Large;
    }

    private static class Resized
    {
        [Cudafy]
        public static int[]? Table;
    }
}
