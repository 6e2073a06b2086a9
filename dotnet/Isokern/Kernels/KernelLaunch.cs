using Isokern.Launching;
using Isokern.Reflection;

namespace Isokern;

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
