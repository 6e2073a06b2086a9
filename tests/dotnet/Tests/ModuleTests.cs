namespace Isokern.Tests;

public static class ModuleTests
{
    private static class Saved
    {
        private static readonly float[] s_weights = [1, 10, 100];

        [Kernel]
        public static void Saxpy(int i, float a, float[] x, DeviceArray<float> y) => y[i] += a * x[i] * s_weights[i];

        [Kernel(Rank = 2, Checks = false)]
        public static void Größe(int row, long column, DeviceArray2D<int> image, Corner corner, bool negates) =>
            image[row, (int)column] = (negates ? -1 : 1) * (corner.Row * row + corner.Column * (int)column);
    }

    private static class Unsaveable
    {
        public static int Bias = 1;

        [Kernel]
        public static void Add(int i, int[] x) => x[i] += Bias;
    }

    private record struct Corner(short Row, int Column);

    [Test]
    public static void AModuleIsSavedAndLoaded()
    {
        string path = Path.Combine(Path.GetTempPath(), $"數 {Guid.NewGuid()}.ikm");
        using (var compiled = KernelModule.Compile(typeof(Saved))) compiled.Save(path);
        using var loaded = KernelModule.Load(path);
        File.Delete(path);
        Use(loaded);
        Assert.AreEqual(loaded.Text, KernelModule.Compile(typeof(Saved)).Text);
        StringAssert.DoesNotContain("/", loaded.Text);
    }

    [Test]
    public static void AModuleFromVersion1StillRuns() => Use(KernelModule.Load(Path.Combine(AppContext.BaseDirectory, "version1", "saved.ikm")));

    private static class Slow
    {
        [Kernel]
        public static void Count(int i, int[] x, int[] counts) => Atomic.Add(ref counts[x[i]], 1);
    }

    [Test]
    public static void RemarksNameWhatCostsSpeed()
    {
        using var module = KernelModule.Compile(typeof(Slow));
        StringAssert.IsMatch(@"ModuleTests\.cs:\d+: .*has an atomic", module.GetKernel("Count").Remarks());
    }

    [Test]
    public static void WrongArgumentsAreNamed()
    {
        using var module = KernelModule.Compile(typeof(Saved));
        Kernel saxpy = module.GetKernel("Saxpy");
        using var y = new DeviceArray<float>(3);
        string Error(params Argument[] arguments) => Assert.Throws<ArgumentException>(() => saxpy.Launch(3, arguments)).Message;
        Assert.AreEqual("kernel \"Saxpy\" takes float as argument 1, and was given int", Error(2, y, y));
        Assert.AreEqual("kernel \"Saxpy\" takes an array of float as argument 2, and was given an array of int", Error(2f, new int[3], y));
        Assert.AreEqual("kernel \"Saxpy\" takes an array of float as argument 3, and was given float", Error(2f, y, 1f));
        Assert.AreEqual("kernel \"Saxpy\" takes 3 arguments, and was given 1", Error(2f));
        Assert.Throws<ArgumentException>(() => module.GetKernel("Größe").Launch(new Grid(1, 1), new int[1], Argument.Of(default(Corner)), true));
        StringAssert.Contains("Saxpy", Assert.Catch(() => module.GetKernel("saxpy")).Message);
        module.Dispose();
        Assert.Throws<ObjectDisposedException>(() => saxpy.Launch(3, 2f, y, y));
    }

    [Test]
    public static void WhatCannotBeSavedOrLoadedIsRefused()
    {
        StringAssert.Contains("\"Bias\", which can change", Assert.Throws<UnsupportedCodeException>(() => KernelModule.Compile(typeof(Unsaveable))).Message);
        Assert.Throws<ArgumentException>(() => KernelModule.Compile(typeof(Corner)));
        Assert.Throws<ArgumentException>(() => KernelModule.Compile(typeof(Math).GetMethod(nameof(Math.Exp))!));
        Assert.Throws<IOException>(() => KernelModule.Load("absent.ikm"));
        Assert.Throws<InvalidDataException>(() => KernelModule.Parse(KernelModule.Compile(typeof(Saved)).Text.Replace("mul", "add")));
    }

    private static void Use(KernelModule module)
    {
        Assert.AreEqual(new[] { "Saxpy", "Größe" }, module.KernelNames);
        using var y = DeviceArray.From(new float[] { 1, 1, 1 });
        Kernel saxpy = module.GetKernel("Saxpy");
        saxpy.Launch(3, 2f, new float[] { 1, 2, 3 }, y);
        Assert.AreEqual(new float[] { 3, 41, 601 }, y.ToArray());
        Assert.Throws<IndexOutOfRangeException>(() => saxpy.Over(4).Pass(0f).PassWithExtents(y, 1).PassWithExtents(y, 1).Launch());
        int[,] image = new int[2, 2];
        module.GetKernel("Größe").Launch(new Grid(2, 2), image, Argument.Of(new Corner(10, 1)), true);
        Assert.AreEqual(new[,] { { 0, -1 }, { -10, -11 } }, image);
    }
}
