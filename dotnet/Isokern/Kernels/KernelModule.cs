using System.Reflection;
using System.Text;
using Isokern.Import;
using Isokern.Reflection;

namespace Isokern;

/// <summary>Kernels in a form that can be saved, for every device. Loading and launching one reads no IL and emits none.</summary>
public sealed unsafe class KernelModule : IDisposable
{
    private readonly IrModuleHandle _handle;
    private readonly Dictionary<string, Kernel> _kernels = [];

    private KernelModule(IrModuleHandle handle) => _handle = handle;

    public IReadOnlyList<string> KernelNames
    {
        get
        {
            using Lease module = _handle.Borrow();
            List<string> names = [];
            while (Native.ik_module_kernel_name(module, (nuint)names.Count) is string name) names.Add(name);
            return names;
        }
    }

    /// <summary>What an .ikm file holds.</summary>
    public string Text
    {
        get
        {
            using Lease module = _handle.Borrow();
            return Utf8.Collect(sink => Native.ik_module_text(module, sink, null));
        }
    }

    internal IrModuleHandle Handle => _handle;

    /// <summary>Takes each of the type's static methods that has a <see cref="KernelAttribute"/>.</summary>
    /// <exception cref="UnsupportedCodeException"/>
    public static KernelModule Compile(Type type)
    {
        const BindingFlags Own = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        MethodInfo[] methods = [.. type.GetMethods(Own).Where(method => method.IsDefined(typeof(KernelAttribute)) && !method.Name.StartsWith('<')).OrderBy(method => method.MetadataToken)];
        return methods.Length != 0 ? Compile(methods) : throw new ArgumentException($"{Names.Of(type)} has no method with [Kernel]");
    }

    /// <exception cref="UnsupportedCodeException"/>
    public static KernelModule Compile(params MethodInfo[] methods) => Compile(methods, new Dialect());

    public static KernelModule Load(string path)
    {
        Native.ik_module_load(path, out ik_module module).Check();
        return new KernelModule(new IrModuleHandle(module));
    }

    public static KernelModule Parse(string text)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(text);
        ik_module module;
        fixed (byte* first = bytes.Length == 0 ? [0] : bytes, origin = Utf8.Of("the module's text"))
            Native.Raw.ik_module_parse(first, (nuint)bytes.Length, origin, &module).Check();
        return new KernelModule(new IrModuleHandle(module));
    }

    public void Save(string path)
    {
        using Lease module = _handle.Borrow();
        Native.ik_module_save(module, path).Check();
    }

    public Kernel GetKernel(string name)
    {
        lock (_kernels)
        {
            using Lease module = _handle.Borrow();
            if (!_kernels.TryGetValue(name, out Kernel? kernel)) _kernels[name] = kernel = new Kernel(_handle, name);
            return kernel;
        }
    }

    /// <summary>A variable that the module's kernels share, such as a __constant__ array of CUDA C++.</summary>
    public DeviceArray<T> GetVariable<T>(string name) where T : unmanaged
    {
        using Lease module = _handle.Borrow();
        ik_module_variable description;
        ik_array array;
        fixed (byte* text = Utf8.Of(name)) Native.Raw.ik_module_find_variable(module, text, &description, &array).Check();
        var handle = new ArrayHandle(array, 0);
        long bytes = (long)description.length * description.element_size;
        if (bytes % sizeof(T) == 0 && (description.element == IK_VOID || Kernel.Fits(description.element, (int)description.element_size, NumberType<T>.Value, sizeof(T))))
            return new DeviceArray<T>(handle, [bytes / sizeof(T)]);
        handle.Dispose();
        throw new ArgumentException($"the variable \"{name}\" has elements of {Kernel.Describe(description.element, (int)description.element_size)}, not {Names.Of(typeof(T))}");
    }

    /// <summary>Its kernels go with it.</summary>
    public void Dispose()
    {
        lock (_kernels)
        {
            foreach (Kernel kernel in _kernels.Values) kernel.Handle.Dispose();
            _handle.Dispose();
        }
    }

    internal static KernelModule Compile(MethodInfo[] methods, Dialect dialect)
    {
        if (methods.GroupBy(dialect.KernelName).FirstOrDefault(same => same.Count() > 1) is { } twice)
            throw new ArgumentException($"two of the module's kernels are called \"{twice.Key}\"");
        Lessons[] lessons = [.. methods.Select(_ => new Lessons())];
        return new KernelModule(Importer.Attempt(() => Build.Module(() =>
        {
            for (int i = 0; i < methods.Length; i++) Signatures.AddKernel(methods[i], dialect, lessons[i]);
        })));
    }
}
