using System.Runtime.CompilerServices;

namespace Isokern.CudafyTests;

public static class TranslatorTests
{
    private static class First
    {
        [Cudafy]
        public static void One(int[] x) => Bump(ref x[0]);

        [Cudafy]
        public static void Bump(ref int n) => n++;

        [Cudafy(eCudafyType.Device)]
        public static void Helper(string text) => Console.WriteLine(text);

#if NET
        // Mono obeys this even so, and loses the frame.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
#endif
        public static CudafyModule Translate() => CudafyTranslator.Cudafy();

        public static Func<CudafyModule> TranslateLater() => () => CudafyTranslator.Cudafy(eArchitecture.sm_20);
    }

    private sealed class Second
    {
        public static void Launch(int[] x)
        {
            Gpu.Launch(1, 1, Ten, x);

            [Cudafy]
            static void Ten(GThread thread, int[] x) => x[0] += 10;
        }
    }

    private static class Allocating
    {
        [Cudafy]
        public static void Grow(int[] x) => x[0] = new List<int>(x[0]).Count;
    }

    private static class Overloaded
    {
        [Cudafy]
        public static void Clear(int[] x) => x[0] = 0;

        [Cudafy]
        public static void Clear(float[] x) => x[0] = 0;
    }

    private static class Unset
    {
        [Cudafy]
        public static int Scale = 3;

        [Cudafy]
        public static void Use(int[] x) => x[0] *= Scale;
    }

    // 512 is AggressiveOptimization, without which a first call inlines nothing.
    [Test, MethodImpl((MethodImplOptions)512)]
    public static void TheCallingClassIsTranslated()
    {
        CudafyModule module = First.Translate();
        Assert.AreEqual("First", module.Name);
        Assert.AreEqual(new[] { "One Global", "Bump Device", "Helper Device" }, module.Functions.Values.Select(f => $"{f} {f.MethodType}"));
        Assert.AreEqual(module.SourceCode, First.TranslateLater()().SourceCode);
    }

    [Test]
    public static void ModulesAreLoadedTogetherOrReplaced()
    {
        CudafyModule first = First.Translate(), second = CudafyTranslator.Cudafy(new Second());
        int[] x = Gpu.Allocate<int>();
        Gpu.LoadModule(first);
        Gpu.LoadModule(second, unload: false);
        Gpu.Launch(1, 1, "One", x);
        Second.Launch(x);
        Assert.AreEqual(11, Gpu.GetValue(x, 0));
        Refused("a kernel called \"One\" is already loaded", () => Gpu.LoadModule(first, unload: false));
        Gpu.LoadModule(second);
        Refused("no loaded module has a kernel \"One\"; they have: Ten", () => Gpu.Launch(1, 1, "One", x));
        Refused("\"First\" is not loaded", () => Gpu.UnloadModule(first));
    }

    [Test]
    public static void WhatCannotBeTranslatedIsNamed()
    {
        Refused<CudafyLanguageException>("Allocating.Grow uses an allocation", () => CudafyTranslator.Cudafy(typeof(Allocating)));
        Refused<CudafyLanguageException>("the field \"Scale\", which can change", () => CudafyTranslator.Cudafy(typeof(Unset)));
        Refused<CudafyCompileException>("kernels are called \"Clear\"", () => CudafyTranslator.Cudafy(typeof(Overloaded)));
        Refused<CudafyCompileException>("nothing in TranslatorTests has [Cudafy]", () => CudafyTranslator.Cudafy());
    }
}
