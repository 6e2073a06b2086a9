using System.Globalization;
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

    /// <summary>Which of its lines cost speed, and why: one remark a line.</summary>
    public string Remarks()
    {
        using Lease kernel = Handle.Borrow();
        return Utf8.Collect(sink => Native.ik_kernel_remarks(kernel, sink, null));
    }

    /// <summary>Signs are not compared, and a struct passes for whatever has its size.</summary>
    internal static bool Fits(ik_type wanted, int wantedSize, ik_type given, int givenSize) =>
        wantedSize == givenSize && (given == IK_VOID || wanted is IK_VOID or IK_PTR_PARAMETER || wanted.IsFloat() == given.IsFloat());

    internal static string Describe(ik_type type, int size) => type is >= IK_BOOL and <= IK_F64 ? type.Keyword() : $"a struct of {size} bytes";
}
