using System.Reflection;
using Isokern.Reflection;
using static Isokern.Import.Scalars;

namespace Isokern.Import.Library;

/// <summary>A span is a reference and a length, whatever this runtime's own are made of.</summary>
internal static class Spans
{
    public static Value? CallMember(Call call)
    {
        (Importer importer, Value[] arguments) = (call.Importer, call.Arguments);
        if (call.Method.IsConstructor)
        {
            Value made = arguments[1..] switch
            {
                [_, Number length] => Make(call.Owner, arguments[1], length),
                [var only] when call.ParameterTypes[0].IsByRef => Make(call.Owner, only, 1),
                _ => Of(call, call.Owner, arguments[1], arguments[2..]),
            };
            importer.Store(arguments[0], Layout.Of(call.Owner), made);
            return Intrinsics.Done;
        }
        if (call.Method.Name == "op_Implicit") return call.ParameterTypes[0].IsArray || Layout.IsSpan(call.ParameterTypes[0]) ? Of(call, call.ResultType, arguments[0], []) : null;
        if (call.Method.IsStatic) return null;

        var span = (Struct)importer.Load(arguments[0], Layout.Of(call.Owner));
        var count = (Number)span.Leaves[1];
        switch (call.Method.Name)
        {
            case "get_Length": return count;
            case "get_IsEmpty": return Apply("eq", count, 0);
            case "GetPinnableReference": return span.Leaves[0];
            case "Slice": return Of(call, call.Owner, span, arguments[1..]);
            case "get_Item":
                Arrays.CheckIndex(importer, call[1], count, "used element %d of a span, which has %d elements");
                return ElementOf(importer, span, call[1]);
            default: return null;
        }
    }

    public static Value? CallHelper(Call call) => (call.Method.Name, call.Arguments) switch
    {
        ("AsSpan", [ArrayValue or Null, .. var range]) when range.All(bound => bound is Number) => Of(call, call.ResultType, call.Arguments[0], range),
        ("CreateSpan" or "CreateReadOnlySpan", [var first, Number length]) => Make(call.ResultType, first, length),
        ("CreateSpan", [Symbol { Meaning: FieldInfo data }]) =>
            Make(call.ResultType, call.Importer.Host.AddressOfStatic(data), Layout.Of(data.FieldType).Size / Layout.Of(call.TypeArguments[0]).Size),
        ("GetReference", [Struct span]) => span.Leaves[0],
        ("GetArrayDataReference", [ArrayValue array]) => new Pointer(array.Address),
        ("IsReferenceOrContainsReferences", []) => Number.Of(Layout.Of(call.TypeArguments[0]).HasReferences),
        ("IsBitwiseEquatable", []) => Number.Of(false),
        ("Cast" or "AsBytes", [Struct span]) => Recast(call, span),
        ("GetSubArray", _) => throw new Refusal("an allocation, for a range of an array", "take the range of a span instead"),
        _ => null,
    };

    /// <summary>A span over an array or another span. The range is nothing, a start, or a start and a length.</summary>
    public static Struct Of(Call call, Type type, Value source, Value[] range)
    {
        (Value first, Number available) = source switch
        {
            Struct span => (span.Leaves[0], ((Number)span.Leaves[1]).To(IK_I64)),
            Null => (source, Number.Of(IK_I64, 0)),
            _ => (new Pointer(Arrays.Of(call.Importer, source).Address), Arrays.Length((ArrayValue)source)),
        };
        Number start = ((Number)(range.FirstOrDefault() ?? (Number)0)).To(IK_I64);
        Number length = range.Length == 2 ? ((Number)range[1]).To(IK_I64) : range.Length == 1 ? Apply("sub", available, start) : available;
        if (call.Importer.HasChecks && range.Length != 0)
        {
            Number isOutside = Apply("or", Apply("lt", available.To(IK_U64), start.To(IK_U64)), Apply("lt", Apply("sub", available, start).To(IK_U64), length.To(IK_U64)));
            Build.FaultIf(isOutside, ik_status.IK_ERROR_INDEX, "sliced %d elements at %d from %d", length, start, available);
        }
        bool mayBeLong = call.Importer.HasChecks && range.Length < 2 && typeof(DeviceArray).IsAssignableFrom(call.Owner);
        Struct whole = Make(type, first, Arithmetic.Convert(length, IK_I32, fromUnsigned: false, isChecked: mayBeLong));
        return range.Length == 0 || first is Null ? whole : whole with { Leaves = [ElementOf(call.Importer, whole, start), whole.Leaves[1]] };
    }

    private static Struct Recast(Call call, Struct span)
    {
        Layout from = Memory.Plain(Layout.Of(call.TypeArguments[0])), to = Memory.Plain(Layout.Of(call.ResultType.GetGenericArguments()[0]));
        Number length = Apply("div", Apply("mul", ((Number)span.Leaves[1]).To(IK_I64), Number.Of(IK_I64, from.Size)), Number.Of(IK_I64, to.Size));
        Value first = to.Alignment > from.Alignment && span.Leaves[0] is not Null ? call.Importer.PointerTo(span.Leaves[0]) with { IsUnaligned = true } : span.Leaves[0];
        return Make(call.ResultType, first, Arithmetic.Convert(length, IK_I32, fromUnsigned: false, isChecked: from.Size > to.Size));
    }

    private static Struct Make(Type type, Value first, Number length) => new(Layout.Of(type), [first, length.To(IK_I32)]);

    private static Value ElementOf(Importer importer, Struct span, Number index)
    {
        var element = Layout.Of(span.Layout.Type.GetGenericArguments()[0]);
        return Importer.Marked(importer.Advance(span.Leaves[0], index, element.Size), element);
    }
}
