using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace Isokern.CudafyTests;

public static class SavingTests
{
    // The sample in version1 was made from this class, and names its members.
    private static class Saved
    {
        public static readonly int[] Table = [10, 20];

        [Cudafy]
        public static readonly int[,] Bias = { { 100, 200 } };

        [Cudafy]
        public static void Scale(GThread thread, short factor, int[] x) =>
            x[thread.threadIdx.x] = factor * Table[thread.threadIdx.x] + Bias[0, thread.threadIdx.x];

        public static CudafyModule? Open() => CudafyModule.TryDeserialize();
    }

    private static class Namesakes
    {
        public static class Saved
        {
            public static CudafyModule Open() => CudafyModule.Deserialize();
        }
    }

    private static class Plain
    {
        [Cudafy]
        public static void Call(int[] x) => x[0] = Helpers.Elsewhere.Gcd(x[0], 18);
    }

    private static string Version1 => File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "version1", "Saved.cdfy"));

    [Test]
    public static void AModuleIsSavedUnderItsClassesName() => InNewFolder(() =>
    {
        Assert.IsNull(Saved.Open());
        File.WriteAllText("Saved.cdfy", "an older one");
        Assert.IsTrue(CudafyTranslator.Cudafy(typeof(Saved)).TrySerialize());
        Assert.AreEqual(new[] { "Saved.cdfy" }, Directory.GetFiles(".").Select(Path.GetFileName));
        Assert.IsTrue(Saved.Open()!.TryVerifyChecksums());
        Use(Saved.Open()!);
        Refused<CudafyException>("holds the kernels of", () => Namesakes.Saved.Open());
        Assert.AreEqual((true, false), (CudafyModule.Clean("Saved"), CudafyModule.Clean("Saved")));
    });

    [Test]
    public static void AFailedSaveLeavesNothingBehind() => InNewFolder(() =>
    {
        Directory.CreateDirectory("Saved.cdfy");
        Assert.IsFalse(CudafyTranslator.Cudafy(typeof(Saved)).TrySerialize());
        Assert.IsEmpty(Directory.GetFiles("."));
    });

    [Test]
    public static void ASaveReplacesTheFileAndDoesNotRewriteIt() => InNewFolder(() =>
    {
        if (Path.DirectorySeparatorChar != '/') Assert.Ignore("Windows may not replace a file that is open");
        File.WriteAllText("數.cdfy", "the older one");
        var file = new FileStream("數.cdfy", FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
        using var reader = new StreamReader(file);
        CudafyTranslator.Cudafy(typeof(Saved)).Serialize("數");
        Assert.AreEqual("the older one", reader.ReadToEnd());
        Use(CudafyModule.Deserialize("數.cdfy"));
    });

#if NET
    [Test]
    public static void ASaveWritesThroughALink() => InNewFolder(() =>
    {
        if (Path.DirectorySeparatorChar != '/') Assert.Ignore("on Windows a link takes a privilege");
        File.CreateSymbolicLink("link.cdfy", "real.cdfy");
        CudafyTranslator.Cudafy(typeof(Saved)).Serialize("link");
        Use(CudafyModule.Deserialize("real"));
    });
#endif

    [Test]
    public static void AModuleFromVersion1StillRuns()
    {
        string checksum = $"{typeof(Saved).Module.ModuleVersionId}";
        Use(Open(Resealed(Regex.Replace(Version1, "(?<=^assembly\tCudafyTests\t).*", checksum, RegexOptions.Multiline))));
    }

    [Test]
    public static void AModuleFromAnotherBuildIsStale()
    {
        CudafyModule module = Open(Version1);
        Assert.IsFalse(module.TryVerifyChecksums());
        Refused<CudafyException>("the assembly CudafyTests has changed", () => Gpu.LoadModule(module));
    }

    [Test]
    public static void AChangedHelperOrTableMakesItStale()
    {
        string text = TextOf(typeof(Plain)).Replace($"{typeof(Helpers.Elsewhere).Module.ModuleVersionId}", $"{Guid.Empty}");
        Refused<CudafyException>("the assembly Helpers has changed", Open(Resealed(text)).VerifyChecksums);
        CudafyModule module = Open(TextOf(typeof(Saved)));
        Saved.Table[1]++;
        try
        {
            Refused<CudafyException>("the value of Table has changed", () => Gpu.LoadModule(module));
        }
        finally
        {
            Saved.Table[1]--;
        }
    }

    [Test]
    public static void AModuleRunsWithoutItsAssemblyUnlessItHasConstants()
    {
        static CudafyModule Foreign(Type kernels) => Open(Resealed(Regex.Replace(TextOf(kernels), @"(?<=\s)CudafyTests\b", "Absent")));
        CudafyModule module = Foreign(typeof(Plain));
        Refused<CudafyException>("the assembly Absent is absent", module.VerifyChecksums);
        Gpu.LoadModule(module);
        int[] x = Gpu.CopyToDevice(new[] { 12 }), expected = [12];
        Gpu.Launch(1, 1, "Call", x);
        Plain.Call(expected);
        Assert.AreEqual(expected, Fetch(x, 1));
        Refused("lacks the field of the constant memory \"Bias\"", () => Gpu.LoadModule(Foreign(typeof(Saved))));
    }

    [Test]
    public static void DamageIsNoticed() => InNewFolder(() =>
    {
        string text = TextOf(typeof(Saved));
        for (int at = 0; at < text.Length; at += 37)
        {
            Assert.Throws<CudafyException>(() => Open(text[..at]));
            Assert.Throws<CudafyException>(() => Open($"{text[..at]}{(char)(text[at] ^ 1)}{text[(at + 1)..]}"));
        }
        Refused<CudafyException>("has the format 2", () => Open(text.Replace("isokern-cudafy 1", "isokern-cudafy 2")));
        Refused<CudafyException>("it has the line \"klass", () => Open(Resealed(text.Replace("\nclass", "\nklass"))));
        Refused<CudafyException>("CUDAfy.NET's own", () => Open("<?xml version=\"1.0\"?>"));
        File.WriteAllText("cut.cdfy", text[..^1]);
        Assert.IsNull(CudafyModule.TryDeserialize("cut", out string reason));
        Assert.AreEqual("cut.cdfy is damaged: its contents do not match its checksum", reason);
        Use(Open($"\uFEFF{text.Replace("\n", "\r\n")}"));
    });

    private static void Use(CudafyModule module)
    {
        Gpu.LoadModule(module);
        int[] x = Gpu.Allocate<int>(2);
        Gpu.Launch(1, 2, Saved.Scale, (short)2, x);
        Assert.AreEqual(new[] { 120, 240 }, Fetch(x, 2));
    }

    private static CudafyModule Open(string text) => CudafyModule.Deserialize(new MemoryStream(Encoding.UTF8.GetBytes(text)));

    private static string TextOf(Type kernels)
    {
        using var stream = new MemoryStream();
        CudafyTranslator.Cudafy(kernels).Serialize(stream);
        return Encoding.UTF8.GetString(stream.ToArray());
    }

    // Gives an edited file the checksum of its new contents.
    private static string Resealed(string text)
    {
        string[] parts = text.Replace("\r\n", "\n").Split('\n', 3);
        using var hasher = SHA256.Create();
        parts[1] = string.Concat(hasher.ComputeHash(Encoding.UTF8.GetBytes(parts[2])).Select(part => $"{part:x2}"));
        return string.Join("\n", parts);
    }

    private static void InNewFolder(Action test)
    {
        string previous = Directory.GetCurrentDirectory(), folder = Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid()}");
        Directory.SetCurrentDirectory(Directory.CreateDirectory(folder).FullName);
        try
        {
            test();
        }
        finally
        {
            Directory.SetCurrentDirectory(previous);
            Directory.Delete(folder, recursive: true);
        }
    }
}
