using System.Runtime.CompilerServices;
using System.Security;

namespace Cudafy;

// Saving and opening. A name gets the extension ".cdfy" unless it has it.
public sealed partial class CudafyModule
{
    private const string Extension = ".cdfy";

    /// <summary>Opens the file that is named after the calling class.</summary>
    [MethodImpl(MethodImplOptions.NoInlining), DynamicSecurityMethod]
    public static CudafyModule Deserialize() => OpenFor(Callers.Class());

    /// <exception cref="CudafyException">The file is damaged, or is no module.</exception>
    public static CudafyModule Deserialize(string filename) => ModuleFormat.Read(File.ReadAllBytes(Existing(filename)), Existing(filename));

    /// <inheritdoc cref="Deserialize(string)"/>
    public static CudafyModule Deserialize(Stream stream)
    {
        using var bytes = new MemoryStream();
        stream.CopyTo(bytes);
        return ModuleFormat.Read(bytes.ToArray(), "the stream");
    }

    /// <summary>As Deserialize, but null if the file is absent, damaged or no module.</summary>
    [MethodImpl(MethodImplOptions.NoInlining), DynamicSecurityMethod]
    public static CudafyModule? TryDeserialize()
    {
        Type caller = Callers.Class();
        return Try(() => OpenFor(caller), out _);
    }

    /// <inheritdoc cref="TryDeserialize()"/>
    public static CudafyModule? TryDeserialize(string filename) => TryDeserialize(filename, out _);

    /// <inheritdoc cref="TryDeserialize()"/>
    public static CudafyModule? TryDeserialize(string filename, out string errorMsg) => Try(() => Deserialize(filename), out errorMsg);

    /// <summary>Deletes a saved module, and says whether there was one.</summary>
    public static bool Clean(string filename)
    {
        if (!File.Exists(WithExtension(filename))) return false;
        File.Delete(WithExtension(filename));
        return true;
    }

    public void Serialize() => Serialize(Name);

    /// <summary>Replaces the file whole, or leaves it as it was. A link is written through.</summary>
    public void Serialize(string filename)
    {
        string path = WithExtension(filename), draft = $"{path}.{Guid.NewGuid():N}.tmp";
        if (File.Exists(path) && File.GetAttributes(path).HasFlag(FileAttributes.ReparsePoint))
        {
            File.WriteAllBytes(path, ModuleFormat.Write(this));
            return;
        }
        try
        {
            using (var file = new FileStream(draft, FileMode.CreateNew))
            {
                Serialize(file);
                file.Flush(flushToDisk: true);
            }
#if NET
            File.Move(draft, path, overwrite: true);
#else
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
#endif
        }
        finally
        {
            if (File.Exists(draft)) File.Delete(draft);
        }
    }

    public void Serialize(Stream stream)
    {
        byte[] bytes = ModuleFormat.Write(this);
        stream.Write(bytes, 0, bytes.Length);
    }

    public bool TrySerialize() => Try(() =>
    {
        Serialize();
        return this;
    }, out _) is not null;

    private static string WithExtension(string name) =>
        name.EndsWith(Extension, StringComparison.OrdinalIgnoreCase) ? name : name + Extension;

    private static string Existing(string name) => File.Exists(name) && !File.Exists(WithExtension(name)) ? name : WithExtension(name);

    private static CudafyModule OpenFor(Type caller)
    {
        CudafyModule module = Deserialize(caller.Name + Extension);
        // Namesakes in two namespaces share a file, and their checksums may well agree.
        string? namesake = module.Classes.Find(name => name.Split('.', '+')[^1] == caller.Name);
        return namesake is null || module.Classes.Contains(caller.ToString())
            ? module
            : throw new CudafyException($"{caller.Name}{Extension} holds the kernels of {namesake}, not of {caller}");
    }

    private static CudafyModule? Try(Func<CudafyModule> action, out string failure)
    {
        try
        {
            failure = "";
            return action();
        }
        catch (Exception error) when (error is CudafyException or IOException or UnauthorizedAccessException)
        {
            failure = error.Message;
            return null;
        }
    }
}
