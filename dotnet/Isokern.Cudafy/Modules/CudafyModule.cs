namespace Cudafy;

/// <summary>Translated kernels. One module can be loaded on any number of devices, of any kind.</summary>
public sealed partial class CudafyModule
{
    internal CudafyModule() { }

    /// <summary>That of the last type that was translated. It names the file when none is given.</summary>
    public string Name { get; set; } = "";
    public object? Tag { get; set; }
    public Dictionary<string, KernelMethodInfo> Functions { get; } = [];
    public Dictionary<string, KernelConstantInfo> Constants { get; } = [];
    /// <summary>The kernels in Isokern's IR, as an .ikm file holds them.</summary>
    public string SourceCode { get; internal set; } = "";
    /// <summary>Always empty: translation either succeeds or throws.</summary>
    public string CompilerOutput { get; } = "";

    /// <summary>The full names of the types that were translated.</summary>
    internal List<string> Classes { get; } = [];
    internal Checksums Checksums { get; } = new();

    public IEnumerable<string> GetMemberNames() => Functions.Keys.Concat(Constants.Keys);

    public CudafyModule Clone()
    {
        CudafyModule copy = ModuleFormat.Read(ModuleFormat.Write(this), Name);
        copy.Tag = Tag;
        return copy;
    }

    /// <summary>Whether all the code and values that it was made from are here, and unchanged.</summary>
    public bool TryVerifyChecksums() => Checksums.FindChange(absenceCounts: true) is null;

    /// <inheritdoc cref="TryVerifyChecksums()"/>
    public bool TryVerifyChecksums(ePlatform platform, eArchitecture arch) => TryVerifyChecksums();

    /// <summary>Throws, and says what differs, where <see cref="TryVerifyChecksums()"/> gives false.</summary>
    public void VerifyChecksums() => RequireFresh(absenceCounts: true);

    internal void RequireFresh(bool absenceCounts)
    {
        if (Checksums.FindChange(absenceCounts) is string change)
            throw new CudafyException($"the module \"{Name}\" is stale, because {change}; translate it again");
    }
}
