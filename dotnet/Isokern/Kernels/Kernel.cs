using System.Globalization;
using Isokern.Launching;
using Isokern.Reflection;

namespace Isokern;

/// <summary>One kernel of a <see cref="KernelModule"/>. Each device compiles it at its first launch there.</summary>
public sealed unsafe class Kernel
{
    // For each argument, how many extents follow it among the parameters.
    private readonly List<int> _ranks = [];

    internal Kernel(IrModuleHandle source, string name)
    {
        using Lease module = source.Borrow();
        Native.ik_kernel_create(module, name, out ik_kernel kernel).Check();
        (Name, Handle) = (name, new KernelHandle(kernel));
        for (ik_parameter_info* info; (info = Native.Raw.ik_kernel_parameter(kernel, (nuint)Parameters.Count)) != null;) Parameters.Add(info->parameter);

        bool isOurs = false;
        for (nuint note = 0; Native.ik_module_note(module, note, 0) is string kind; note++)
        {
            if (kind == "kernel") isOurs = Native.ik_module_note(module, note, 1) == name;
            if (kind == "parameter" && isOurs)
                _ranks.Add(int.TryParse(Native.ik_module_note(module, note, 4), NumberStyles.None, CultureInfo.InvariantCulture, out int rank) ? rank : 0);
        }
    }

    public string Name { get; }

    internal KernelHandle Handle { get; }
    internal List<ik_parameter> Parameters { get; } = [];

    /// <summary>Takes the arguments that the kernel was declared with, after its indices. It does not wait for a GPU.</summary>
    public void Launch(Grid grid, params Argument[] arguments)
    {
        if (_ranks.Count != 0 && arguments.Length != _ranks.Count)
            throw new ArgumentException($"kernel \"{Name}\" takes {_ranks.Count} arguments, and was given {arguments.Length}");
        KernelLaunch launch = Over(grid);
        for (int i = 0; i < arguments.Length; i++) arguments[i].PassTo(launch, _ranks.ElementAtOrDefault(i));
        launch.Launch();
    }

    /// <summary>Starts a launch that makes no garbage. Generated bindings use it.</summary>
    public KernelLaunch Over(Grid grid) => new(this, grid);

    /// <summary>The code that a back end ("cuda", "opencl", "cpu" or "interp") makes of it.</summary>
    public string Show(string backend)
    {
        using Lease kernel = Handle.Borrow();
        return Utf8.Collect(sink => Native.ik_kernel_show(kernel, backend, sink, null));
    }

    /// <summary>Signs are not compared, and a struct passes for whatever has its size.</summary>
    internal static bool Fits(ik_type wanted, int wantedSize, ik_type given, int givenSize) =>
        wantedSize == givenSize && (given == IK_VOID || wanted is IK_VOID or IK_PTR_PARAMETER || wanted.IsFloat() == given.IsFloat());

    internal static string Describe(ik_type type, int size) => type is >= IK_BOOL and <= IK_F64 ? type.Keyword() : $"a struct of {size} bytes";
}

/// <summary>A launch whose arguments are being given, in order. It can be used once.</summary>
public readonly unsafe ref struct KernelLaunch
{
    private readonly Kernel _kernel;
    private readonly Grid _grid;
    private readonly ArgumentList _list;
    private readonly int _use;

    internal KernelLaunch(Kernel kernel, Grid grid)
    {
        (_kernel, _grid, _list) = (kernel, grid, ArgumentList.Rent());
        _use = _list.Use;
    }

    private ArgumentList List => _list?.Use == _use ? _list : throw new InvalidOperationException("this launch has been made; call Over again");

    public KernelLaunch Pass<T>(T value) where T : unmanaged => PassBytes(new ReadOnlySpan<byte>(&value, sizeof(T)), NumberType<T>.Value);

    /// <summary>Passes the array's address alone.</summary>
    public KernelLaunch Pass(DeviceArray array) => PassWithExtents(array, 0);

    /// <summary>Passes its address and then its extents. A rank of 1 takes any array as a flat one.</summary>
    public KernelLaunch PassWithExtents(DeviceArray array, int rank)
    {
        if (array is null) throw new ArgumentNullException(nameof(array));
        CheckArray(array.NumberType, array.ElementSize);
        List.AddDeviceArray(array, rank);
        return this;
    }

    public void Launch() => List.LaunchAndReturn(_kernel, _grid, DeviceQueue.Current);

    internal KernelLaunch PassBytes(scoped ReadOnlySpan<byte> bytes, ik_type type)
    {
        ik_parameter wanted = Next();
        if (wanted.type == IK_PTR_GLOBAL || !Kernel.Fits(wanted.type, (int)wanted.size, type, bytes.Length)) throw Mismatch(wanted, Kernel.Describe(type, bytes.Length));
        List.AddBytes(ref System.Runtime.InteropServices.MemoryMarshal.GetReference(bytes), bytes.Length);
        return this;
    }

    internal void PassHostArray(Array array, ik_type type, int elementSize, int rank)
    {
        CheckArray(type, elementSize);
        List.AddHostArray(array, elementSize, rank);
    }

    private void CheckArray(ik_type type, int elementSize)
    {
        ik_parameter wanted = Next();
        bool takesAny = wanted is { element: IK_VOID, size: <= 1 };
        if (wanted.type != IK_PTR_GLOBAL || !(takesAny || Kernel.Fits(wanted.element, (int)wanted.size, type, elementSize)))
            throw Mismatch(wanted, $"an array of {Kernel.Describe(type, elementSize)}");
    }

    private ik_parameter Next() =>
        List.Count < _kernel.Parameters.Count ? _kernel.Parameters[List.Count] : throw new ArgumentException($"kernel \"{_kernel.Name}\" was given too many arguments");

    private ArgumentException Mismatch(ik_parameter wanted, string given)
    {
        string taken = wanted.type == IK_PTR_GLOBAL ? $"an array of {Kernel.Describe(wanted.element, (int)wanted.size)}" : Kernel.Describe(wanted.type, (int)wanted.size);
        return new ArgumentException($"kernel \"{_kernel.Name}\" takes {taken} as argument {List.Given + 1}, and was given {given}");
    }
}
