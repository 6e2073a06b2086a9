namespace Cudafy.Host;

/// <summary>A module on one device. It is parsed anew, so that it has constant memory of its own.</summary>
internal sealed class LoadedModule : IDisposable
{
    private readonly KernelModule _code;
    private readonly Dictionary<string, LoadedKernel> _kernels = [];

    public LoadedModule(CudafyModule source)
    {
        // A program that lacks the kernels' assembly has no newer code that it could have meant.
        source.RequireFresh(absenceCounts: false);
        Source = source;
        try
        {
            _code = KernelModule.Parse(source.SourceCode);
        }
        catch (InvalidDataException error)
        {
            throw new CudafyHostException(error, $"the code of the module \"{source.Name}\" cannot be read: {error.Message}");
        }
        Constants = [.. source.Constants.Values.Select(constant => new LoadedConstant(constant, _code))];
    }

    public CudafyModule Source { get; }
    public LoadedConstant[] Constants { get; }

    public LoadedKernel? FindKernel(string name)
    {
        if (_kernels.TryGetValue(name, out LoadedKernel? known)) return known;
        return Source.Functions.TryGetValue(name, out KernelMethodInfo? info) && info.MethodType == eKernelMethodType.Global
            ? _kernels[name] = new LoadedKernel(info, _code.GetKernel(name))
            : null;
    }

    public void Dispose()
    {
        foreach (LoadedConstant constant in Constants) constant.Dispose();
        _code.Dispose();
    }
}
