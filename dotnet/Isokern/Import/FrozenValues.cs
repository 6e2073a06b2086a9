using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>For a function of elements: what it captures is part of its code.</summary>
internal class FrozenValues(Lessons lessons, object? target) : HostValues(lessons, target)
{
    /// <summary>Whether the same delegate could give other code another time.</summary>
    public bool MayChange { get; private set; }

    protected override Value LoadChanging(HostPath path, Layout layout) => Memory.OfBytes(Freeze(path, layout), layout);

    protected override Number AddressOfChanging(HostPath path, Layout layout) => Build.Data(Freeze(path, layout));

    protected override ArrayValue LoadArray(HostPath path, Array array, Layout element)
    {
        if (!Lessons.BakesTables) throw new Refusal($"the array \"{path.Name}\" as more than a table to read", "only Compute.For can do that");
        MayChange = true;
        return Described(Build.Data(new Table(array, element.Size).Bytes), array, element, path);
    }

    protected override ArrayValue LoadDeviceArray(HostPath path, DeviceArray array) =>
        throw new Refusal($"the DeviceArray \"{path.Name}\", which is not one of its arguments", "only Compute.For can capture one");

    protected override void RelyOn(HostPath path, object? instance) => MayChange |= path != Target;

    private byte[] Freeze(HostPath path, Layout layout)
    {
        MayChange = true;
        return layout.BytesOf(Evaluate(path));
    }
}

/// <summary>For a module, which may run in another process: it keeps static readonly values, and sees nothing else of the host.</summary>
internal sealed class ModuleValues(Lessons lessons, Dialect dialect) : FrozenValues(lessons, null)
{
    public override bool IsVariable(HostPath path) => path.Parent is null && path.Field is not null && dialect.VariableName(path.Field) is not null;

    public override void Observe(System.Reflection.MemberInfo member) => dialect.Observe(member);

    protected override Value LoadChanging(HostPath path, Layout layout) => Memory.Load(new Pointer(AddressOfChanging(path, layout)), layout);

    protected override Number AddressOfChanging(HostPath path, Layout layout) => IsVariable(path) ? Variable(path, layout, 1) : throw Changing(path);

    protected override ArrayValue LoadArray(HostPath path, Array array, Layout element) =>
        IsVariable(path) ? Described(Variable(path, element, array.LongLength), array, element, path) : base.LoadArray(path, array, element);

    protected override void RelyOn(HostPath path, object? instance)
    {
        if (!IsVariable(path)) throw Changing(path);
    }

    private static Refusal Changing(HostPath path) => new($"the field \"{path.Name}\", which can change", "make it static readonly, or pass it as an argument");

    private Number Variable(HostPath path, Layout element, long length) => Build.ModuleVariable(dialect.VariableName(path.Field!)!, element, length, isConstant: false);
}
