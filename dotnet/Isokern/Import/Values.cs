using System.Reflection;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>
/// What a variable or a place on the stack holds while IL is read. Its parts are known only when the kernel runs, and
/// the rest of it now.
/// </summary>
internal abstract record Value
{
    public virtual Number[] Parts => [];
    /// <summary>Values of one form can take each other's place when the kernel runs.</summary>
    public Value Form => With([.. Parts.Select(part => Number.Of(part.Type, 0))]);

    public virtual Value With(Number[] parts) => this;
}

/// <summary>A value of the IR, or a constant if it has no handle. On the stack it is a bool, an i32, an i64 or a float.</summary>
internal sealed record Number(ik_type Type, ulong Handle, long Bits = 0) : Value
{
    public bool IsConstant => Handle == 0;
    /// <summary>What it says about the item's group, if it is known to.</summary>
    public GroupQuery? Query { get; init; }
    public override Number[] Parts => [this];

    public static implicit operator Number(int value) => Of(IK_I32, value);

    /// <summary>A constant. The bits are cut to the type, and extended by its sign.</summary>
    public static Number Of(ik_type type, long bits)
    {
        int spare = 64 - 8 * type.Size();
        return new(type, 0, type.IsSigned() ? bits << spare >> spare : bits << spare >>> spare);
    }

    public static Number Of(bool value) => Of(IK_BOOL, value ? 1 : 0);

    public static Number Real(ik_type type, double value) =>
        Of(type, type == IK_F32 ? BitConverter.SingleToInt32Bits((float)value) : BitConverter.DoubleToInt64Bits(value));

    public override Value With(Number[] parts) => parts[0];
}

/// <summary>A struct, as the leaves of its layout.</summary>
internal sealed record Struct(Layout Layout, Value[] Leaves) : Value;

/// <summary>A reference or a pointer into a device's memory.</summary>
internal sealed record Pointer(Number Address, bool IsUnaligned = false) : Value
{
    public override Number[] Parts => [Address];

    public override Value With(Number[] parts) => this with { Address = parts[0] };
}

/// <summary>An array of any kind. Its extents are i64, the slowest first.</summary>
internal sealed record ArrayValue(Number Address, Number[] Extents, Layout Element, string? Name) : Value
{
    public override Number[] Parts => [Address, .. Extents];

    public override Value With(Number[] parts) => new ArrayValue(parts[0], parts[1..], Element, null);

    public bool Equals(ArrayValue? other) => other is not null && Parts.SequenceEqual(other.Parts) && (Element, Name) == (other.Element, other.Name);

    public override int GetHashCode() => Address.GetHashCode();
}

/// <summary>One call among those that are inlined, named by the calls that lead to it.</summary>
internal sealed record CallSite(CallSite? Caller, int Offset)
{
    private readonly int _hash = HashCode.Combine(Caller, Offset);

    public override int GetHashCode() => _hash;
}

/// <summary>An argument, a local, or a temporary of one call.</summary>
internal sealed record Slot(CallSite Site, int Index, Layout Layout);

/// <summary>A reference into a slot that lives in registers.</summary>
internal sealed record SlotReference(Slot Slot, int Offset) : Value;

/// <summary>An object that stays on the host, whose fields the kernel reads.</summary>
internal sealed record HostObject(HostPath Path, object Instance) : Value
{
    // Not the instance's own Equals, which is the user's code.
    public bool Equals(HostObject? other) => Path == other?.Path;

    public override int GetHashCode() => Path.GetHashCode();
}

/// <summary>A reference to a field on the host.</summary>
internal sealed record HostReference(HostPath Path) : Value;

/// <summary>A string literal, a type, a field's handle, or the like: something that only the importer can use.</summary>
internal sealed record Symbol(object Meaning) : Value;

/// <summary>Generic code boxes a value only to unbox it as the type that it has just tested for.</summary>
internal sealed record Boxed(Type Type, Value Content) : Value;

/// <summary>A delegate that the kernel makes of a lambda that captures nothing.</summary>
internal sealed record Bound(Value Target, MethodInfo Method) : Value;

internal sealed record Null : Value
{
    public static readonly Null Instance = new();
}

/// <summary>A reference that has not been assigned, and so cannot be read.</summary>
internal sealed record Unset : Value
{
    public static readonly Unset Instance = new();
}

/// <summary>One of several references of different forms. That is an error only if it is used.</summary>
internal sealed record Conflict(Value[] Forms) : Value;

/// <summary>The way to a value on the host: a root, then fields. With no field, a step goes to a delegate's target.</summary>
internal sealed record HostPath(HostPath? Parent, FieldInfo? Field, Type Type)
{
    public bool IsStatic => Parent?.IsStatic ?? Field is not null;
    /// <summary>Whether no code can change it.</summary>
    public bool IsFixed => Parent is null ? Field is { IsInitOnly: true } : Parent.IsFixed && (Parent.Type.IsValueType || Field is null || Field.IsInitOnly);
    public string Name => Field is null ? "this" : Names.Of(Field);

    public static HostPath OfStatic(FieldInfo field) => new(null, field, field.FieldType);

    public HostPath Then(FieldInfo field) => new(this, field, field.FieldType);
}
