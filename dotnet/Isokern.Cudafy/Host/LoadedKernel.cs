namespace Cudafy.Host;

/// <summary>Checks a launch's arguments against the kernel's C# signature, and hands them over.</summary>
internal sealed unsafe class LoadedKernel
{
    private readonly Kernel _kernel;
    // The type that each parameter was last found to have, which spares comparing names at every launch.
    private readonly Type?[] _types;
    private readonly ik_parameter_info[] _native;
    private readonly int _valueBytes;

    public LoadedKernel(KernelMethodInfo info, Kernel kernel)
    {
        (Info, _kernel) = (info, kernel);
        _types = [.. info.Parameters.Select(parameter => Numbers.TypeNamed(parameter.TypeName))];
        _native = new ik_parameter_info[kernel.Parameters.Count];
        using Lease code = kernel.Handle.Borrow();
        for (int i = 0; i < _native.Length; i++) _native[i] = *Native.Raw.ik_kernel_parameter(code, (nuint)i);
        _valueBytes = _native.Sum(Room);
    }

    public KernelMethodInfo Info { get; }

    public void Launch(GPGPU gpu, DeviceQueue stream, ik_grid grid, object?[] arguments)
    {
        if (arguments.Length != _types.Length)
            throw new CudafyHostException($"kernel \"{Info.Name}\" takes {_types.Length} arguments, and was given {arguments.Length}");
        ik_argument* passed = stackalloc ik_argument[_native.Length];
        byte* values = stackalloc byte[_valueBytes];
        int next = 0;
        void RequireSize(int size)
        {
            if (next == _native.Length || size != _native[next].parameter.size)
                throw new CudafyHostException($"a struct has changed its size since kernel \"{Info.Name}\" was translated");
        }
        void* RoomForValue(int size)
        {
            RequireSize(size);
            passed[next] = new ik_argument { bytes = values, size = (nuint)size };
            values += Room(_native[next]);
            return passed[next++].bytes;
        }

        for (int i = 0; i < arguments.Length; i++)
        {
            object argument = Matched(i, arguments[i]);
            if (argument is not Array)
            {
                var data = PlainData.Of(argument.GetType());
                data.Write(argument, RoomForValue(data.Size));
                continue;
            }
            DeviceView view = gpu.FaultOf(argument) is string fault
                ? throw new CudafyHostException($"the argument \"{Info.Parameters[i].Name}\" of kernel \"{Info.Name}\" {fault}")
                : DeviceView.Of(argument)!;
            RequireSize(view.ElementSize);
            view.Allocation.OrderUse(stream, writes: _native[next].writes != 0);
            passed[next++] = new ik_argument { bytes = view.Address, size = unchecked((nuint)Native.IK_ARGUMENT_IS_ADDRESS) };
            foreach (int extent in view.Shape) *(long*)RoomForValue(sizeof(long)) = extent;
        }
        using Lease code = _kernel.Handle.Borrow(), queue = stream.Handle.Borrow();
        grid.queue = queue;
        Native.Raw.ik_launch(code, gpu.Device.Handle, &grid, passed, (nuint)next, null).CheckOnHost();
    }

    private static int Room(ik_parameter_info info) => ((int)info.parameter.size + 7) & ~7;

    private object Matched(int index, object? argument)
    {
        Type? given = argument?.GetType();
        KernelParameter parameter = Info.Parameters[index];
        if (argument is not null && (given == _types[index] || given!.ToString() == parameter.TypeName))
        {
            _types[index] = given;
            return argument;
        }
        if (Numbers.Convert(argument, _types[index]) is object converted) return converted;
        string got = given is null ? "null" : given.IsPrimitive ? FormattableString.Invariant($"{given} {argument}") : $"{given}";
        throw new CudafyHostException($"kernel \"{Info.Name}\" takes {parameter.TypeName} as \"{parameter.Name}\", and was given {got}");
    }
}
