using System.Reflection;

namespace Cudafy.Host;

/// <summary>One device's copy of a [Cudafy] array. It starts with what the field holds when its module is loaded.</summary>
internal sealed unsafe class LoadedConstant : IDisposable
{
    private readonly KernelConstantInfo _info;
    private readonly FieldInfo _field;
    private readonly int _elementSize;
    // Null if no kernel uses it.
    private readonly DeviceArray<byte>? _bytes;

    public LoadedConstant(KernelConstantInfo info, KernelModule code)
    {
        _info = info;
        _field = info.Field.Find() ?? throw new CudafyHostException($"this program lacks the field of the constant memory \"{info.Name}\"");
        if (_field.GetValue(null) is not Array initial || !PlainData.ShapeOf(initial).SequenceEqual(info.Shape))
        {
            throw new CudafyHostException(
                $"the field \"{info.Name}\" no longer has the {string.Join(" by ", info.Shape)} elements that it was translated with");
        }
        var element = PlainData.Of(_field.FieldType.GetElementType()!);
        _elementSize = element.Size;
        _bytes = FindVariable(code, info.Name);
        _bytes?.CopyFrom(element.BytesOfElements(initial));
    }

    public bool IsNamedBy(Array array) => array is not null && _field.GetValue(null) == array;

    public void Write(void* source, int offset, int count)
    {
        Failures.RequireRange(offset, count, _info.GetTotalLength(), $"the constant memory \"{_info.Name}\"");
        if (_bytes is null) return;
        using DeviceArray.Guard guard = _bytes.Acquire(ik_host_access.IK_HOST_WRITE);
        long size = (long)count * _elementSize;
        Buffer.MemoryCopy(source, (byte*)guard.Memory + (long)offset * _elementSize, size, size);
    }

    public void Dispose() => _bytes?.Dispose();

    private static DeviceArray<byte>? FindVariable(KernelModule code, string name)
    {
        using Lease module = code.Handle.Borrow();
        for (nuint index = 0; Native.ik_module_variable_name(module, index) is string present; index++)
        {
            if (present != name) continue;
            ik_module_variable description;
            ik_array array;
            fixed (byte* text = Utf8.Of(name)) Native.Raw.ik_module_find_variable(module, text, &description, &array).CheckOnHost();
            return new DeviceArray<byte>(new ArrayHandle(array, 0), [(long)description.length * description.element_size]);
        }
        return null;
    }
}
