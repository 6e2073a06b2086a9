using System.Reflection;
using System.Runtime.CompilerServices;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>How a kernel sees the host: what it captures, its arguments, and static fields.</summary>
internal abstract class HostValues(Lessons lessons, object? target)
{
    /// <summary>The delegate's target.</summary>
    public static readonly HostPath Target = new(null, null, typeof(object));

    protected Lessons Lessons { get; } = lessons;

    /// <summary>Whether it is a module's variable, which lives on the device.</summary>
    public virtual bool IsVariable(HostPath path) => false;

    /// <inheritdoc cref="Dialect.Observe"/>
    public virtual void Observe(MemberInfo member) { }

    public Value Load(HostPath path)
    {
        var layout = Layout.Of(path.Type);
        if (!layout.HasReferences) return path.IsFixed ? Memory.OfBytes(layout.BytesOf(Evaluate(path)), layout) : LoadChanging(path, layout);
        if (layout.IsStruct) return Memory.Assemble(layout, layout.Fields.SelectMany(field => Memory.LeavesOf(Load(path.Then(field)))));
        if (path.Type.IsPointer) throw new Refusal($"the host's pointer \"{path.Name}\"", "capture an array instead");

        object? instance = Evaluate(path);
        if (!path.IsFixed) RelyOn(path, instance);
        return instance switch
        {
            null => Null.Instance,
            string => new Symbol(""),
            Array array => LoadArray(path, array, Memory.Plain(Layout.Of(array.GetType().GetElementType()!))),
            DeviceArray array => LoadDeviceArray(path, array),
            ValueType => throw new Refusal($"the boxed {Names.Of(instance.GetType())} \"{path.Name}\"", "capture it as its own type, or as a generic one"),
            Delegate several when several.GetInvocationList().Length > 1 => throw new Refusal($"the combined delegate \"{path.Name}\""),
            _ => new HostObject(path, instance),
        };
    }

    public Value TargetOf(HostPath path, Delegate instance) => instance.Target is null ? Null.Instance : Load(new HostPath(path, null, typeof(object)));

    /// <summary>A read-only copy of the plain data that holds the value.</summary>
    public Pointer AddressOf(HostPath path)
    {
        if (path.Parent is { Type.IsValueType: true } parent && Layout.Of(parent.Type) is { HasReferences: false } whole)
            return (Pointer)Importer.Marked(Memory.Offset(AddressOf(parent), whole.OffsetOf(path.Field!)), whole);
        Layout layout = Memory.Plain(Layout.Of(path.Type));
        return new Pointer(path.IsFixed ? Build.Data(layout.BytesOf(Evaluate(path))) : AddressOfChanging(path, layout));
    }

    public Value AddressOfStatic(FieldInfo field)
    {
        if ((field.Attributes & FieldAttributes.HasFieldRVA) != 0)
        {
            byte[] bytes = new byte[Layout.Of(field.FieldType).Size];
            RuntimeHelpers.InitializeArray(bytes, field.FieldHandle);
            return new Pointer(Build.Data(bytes));
        }
        if (Names.IsOfRuntime(field) && !field.IsInitOnly) throw new Refusal($"the state of {Names.Of(field.DeclaringType!)}");
        Observe(field);
        return new HostReference(HostPath.OfStatic(field));
    }

    protected static ArrayValue Described(Number address, Array array, Layout element, HostPath path) =>
        new(address, [.. Enumerable.Range(0, array.Rank).Select(axis => Number.Of(IK_I64, array.GetLength(axis)))], element, path.Name);

    protected virtual object? EvaluateRoot(HostPath root) => target;

    protected object? Evaluate(HostPath path) => (path.Parent, path.Field) switch
    {
        (null, null) => EvaluateRoot(path),
        (null, var field) => field.GetValue(null),
        (var parent, null) => ((Delegate)Evaluate(parent)!).Target,
        // Reflection has no box for a Nullable<T>: it gives the T, or null.
        var (parent, field) when Nullable.GetUnderlyingType(parent.Type) is Type inner =>
            field.Name == "value" ? Evaluate(parent) ?? Activator.CreateInstance(inner) : Evaluate(parent) is not null,
        var (parent, field) => field.GetValue(Evaluate(parent)),
    };

    protected abstract Value LoadChanging(HostPath path, Layout layout);

    protected abstract Number AddressOfChanging(HostPath path, Layout layout);

    protected abstract ArrayValue LoadArray(HostPath path, Array array, Layout element);

    protected abstract ArrayValue LoadDeviceArray(HostPath path, DeviceArray array);

    /// <summary>Notes that the code is right only for an object of this type, or a delegate of this method.</summary>
    protected abstract void RelyOn(HostPath path, object? instance);
}
