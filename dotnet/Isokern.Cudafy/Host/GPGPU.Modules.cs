namespace Cudafy.Host;

// The modules whose kernels can be launched.
public abstract partial class GPGPU
{
    private readonly List<LoadedModule> _modules = [];

    public IEnumerable<CudafyModule> Modules
    {
        get
        {
            using Turn turn = TakeTurn();
            return [.. _modules.Select(module => module.Source)];
        }
    }

    /// <summary>The one that was loaded last.</summary>
    public CudafyModule? CurrentModule => Modules.LastOrDefault();

    public bool IsModuleLoaded(string moduleName) => Modules.Any(module => module.Name == moduleName);

    public IEnumerable<string> GetFunctionNames() => Modules.SelectMany(module => module.Functions.Keys);

    public IEnumerable<string> GetMemberNames() => Modules.SelectMany(module => module.GetMemberNames());

    public void LoadModule(string filename) => LoadModule(CudafyModule.Deserialize(filename));

    /// <summary>It replaces the others, unless told not to unload them. A stale module is refused.</summary>
    public void LoadModule(CudafyModule module, bool unload = true)
    {
        using Turn turn = TakeTurn();
        if (module is null) throw new CudafyHostException("the module is null");
        if (!unload && Modules.SelectMany(KernelNames).Intersect(KernelNames(module)).FirstOrDefault() is string twice)
            throw new CudafyHostException($"a module with a kernel called \"{twice}\" is already loaded");
        var loaded = new LoadedModule(module);
        if (unload) UnloadModules();
        _modules.Add(loaded);
    }

    public void UnloadModule(CudafyModule module)
    {
        using Turn turn = TakeTurn();
        LoadedModule loaded = _modules.Find(other => other.Source == module)
            ?? throw new CudafyHostException($"the module \"{module?.Name}\" is not loaded");
        Synchronize();
        _modules.Remove(loaded);
        loaded.Dispose();
    }

    /// <summary>Unloads the current one, if there is one.</summary>
    public void UnloadModule()
    {
        using Turn turn = TakeTurn();
        if (CurrentModule is CudafyModule current) UnloadModule(current);
    }

    public void UnloadModules()
    {
        using Turn turn = TakeTurn();
        foreach (CudafyModule module in Modules) UnloadModule(module);
    }

    private static IEnumerable<string> KernelNames(CudafyModule module) =>
        module.Functions.Values.Where(function => function.MethodType == eKernelMethodType.Global).Select(function => function.Name);

    private LoadedKernel FindKernel(string name)
    {
        foreach (LoadedModule module in _modules)
        {
            if (module.FindKernel(name) is LoadedKernel kernel) return kernel;
        }
        throw new CudafyHostException(
            _modules.Count == 0 ? $"cannot launch \"{name}\", since no module is loaded"
            : GetFunctionNames().Contains(name) ? $"\"{name}\" is a helper; a kernel is static and void, and takes no references"
            : $"no loaded module has a kernel \"{name}\"; they have: {string.Join(", ", Modules.SelectMany(KernelNames))}");
    }
}
