using Isokern.Reflection;
using static Isokern.Import.Scalars;

namespace Isokern.Import.Library;

/// <summary>.NET's arrays and <see cref="DeviceArray"/>, which are the same inside a kernel.</summary>
internal static class Arrays
{
    public static ArrayValue Of(Importer importer, Value value) => value as ArrayValue ?? throw importer.Unusable(value);

    public static Number Length(ArrayValue array) => array.Extents.Aggregate((a, b) => Apply("mul", a, b));

    /// <summary>One index counts through all the elements, whatever the rank.</summary>
    public static Value Element(Importer importer, ArrayValue array, Number[] indices)
    {
        Number[] extents = indices.Length == 1 ? [Length(array)] : array.Extents;
        if (extents.Length != indices.Length) throw new Refusal("a cast of an array");
        string name = array.Name is null ? "an array" : $"\"{Build.Quoted(array.Name)}\"";
        for (int axis = 0; axis < indices.Length; axis++)
        {
            string pattern = indices.Length == 1 ? $"used element %d of {name}, which has %d elements" : $"used index %d in dimension {axis} of {name}, which has %d";
            CheckIndex(importer, indices[axis], extents[axis], pattern);
        }
        Number flat = indices[0].To(IK_I64);
        for (int axis = 1; axis < indices.Length; axis++) flat = Apply("add", Apply("mul", flat, extents[axis]), indices[axis].To(IK_I64));
        return Importer.Marked(Memory.Offset(new Pointer(array.Address), flat, array.Element.Size), array.Element);
    }

    public static void CheckIndex(Importer importer, Number index, Number length, string pattern)
    {
        if (!importer.HasChecks) return;
        // One unsigned comparison, in the index's own width, also catches a negative index.
        ik_type width = index.Type == IK_I64 ? IK_U64 : IK_U32;
        Number limit = width == IK_U32 && length.Type == IK_I64 ? Apply("min", length, Number.Of(IK_I64, 1L << 31)) : length;
        Build.FaultIf(Apply("le", limit.To(width), index.To(width)), ik_status.IK_ERROR_INDEX, pattern, index.Type == IK_BOOL ? index.To(IK_I32) : index, length);
    }

    public static Value? Call(Call call)
    {
        // A test for null, which is read as any method is.
        if (call.Method.Name is "op_Equality" or "op_Inequality" && call.ResultType == typeof(bool)) return null;
        if (call.Method.IsStatic) throw new Refusal(Names.Of(call.Method), call.Owner == typeof(Array) ? "use a span, or a loop" : "");
        ArrayValue array = Of(call.Importer, call.Arguments[0]);
        Value ElementAt(Value[] indices) => Element(call.Importer, array, [.. indices.Cast<Number>()]);
        Number Extent() => array.Extents.ElementAtOrDefault((int)call.Constant(1, "a dimension")) ?? throw call.Importer.Fail(ik_status.IK_ERROR_INDEX, "asked for a dimension that an array lacks");
        switch (call.Method.Name)
        {
            case "get_Item" or "Address": return ElementAt(call.Arguments[1..]);
            case "Get" when call.Owner.IsArray: return call.Importer.Load(ElementAt(call.Arguments[1..]), array.Element);
            case "Set" when call.Owner.IsArray:
                call.Importer.Store(ElementAt(call.Arguments[1..^1]), array.Element, call.Arguments[^1]);
                return Intrinsics.Done;
            case "get_Length" when call.Owner == typeof(DeviceArray) && call.Importer.HasChecks:
                return Arithmetic.Convert(Length(array), IK_I32, fromUnsigned: false, isChecked: true);
            case "get_Length": return Length(array).To(IK_I32);
            case "get_LongLength": return Length(array);
            case "get_Rank" when call.Owner == typeof(Array): return (Number)array.Extents.Length;
            case "GetLength" when call.Owner != typeof(DeviceArray) || array.Extents.Length > 1: return Extent().To(IK_I32);
            case "GetLongLength": return Extent();
            case "GetLowerBound": return (Number)0;
            case "GetUpperBound": return Apply("sub", Extent().To(IK_I32), 1);
            case "get_Layers": return array.Extents[^3].To(IK_I32);
            case "get_Rows": return array.Extents[^2].To(IK_I32);
            case "get_Columns": return array.Extents[^1].To(IK_I32);
            case nameof(DeviceArray<int>.AsSpan): return Spans.Of(call, call.ResultType, array, call.Arguments[1..]);
            default: throw new Refusal($"{Names.Of(call.Method)}, which is for the host");
        }
    }
}
