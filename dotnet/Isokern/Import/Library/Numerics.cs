using Isokern.Reflection;
using static Isokern.Import.Scalars;

namespace Isokern.Import.Library;

/// <summary>Math, MathF, BitOperations, BitConverter and the small vectors, where their IL is absent or slow.</summary>
internal static class Numerics
{
    private static readonly Dictionary<(string Method, int Arity), string> s_floatOperations = new (string Method, string? Operation, int Arity)[]
    {
        ("Abs", null, 1), ("Sqrt", null, 1), ("Cbrt", null, 1), ("Floor", null, 1), ("Ceiling", "ceil", 1), ("Truncate", "trunc", 1), ("Round", "rint", 1),
        ("Exp", null, 1), ("Log", null, 1), ("Log2", null, 1), ("Log10", null, 1), ("Pow", null, 2),
        ("Sin", null, 1), ("Cos", null, 1), ("Tan", null, 1), ("Asin", null, 1), ("Acos", null, 1), ("Atan", null, 1), ("Atan2", null, 2),
        ("Sinh", null, 1), ("Cosh", null, 1), ("Tanh", null, 1), ("Asinh", null, 1), ("Acosh", null, 1), ("Atanh", null, 1),
        ("CopySign", null, 2), ("IEEERemainder", "remainder", 2), ("ScaleB", "ldexp", 2), ("FusedMultiplyAdd", "fma", 3),
    }.ToDictionary(row => (row.Method, row.Arity), row => row.Operation ?? row.Method.ToLowerInvariant());

    public static Value? Call(Call call)
    {
        if (call.Arguments.Length == 0 || !call.ParameterTypes.All(type => type.IsPrimitive)) return null;
        Number x = call[0];
        string name = call.Method.Name;
        if (x.Type.IsFloat() && s_floatOperations.TryGetValue((name, call.Arguments.Length), out string? operation))
            return Build.Operation(operation, x.Type, [.. call.Arguments.Select((_, i) => call[i].To(x.Type))]);
        Number Bits() => x.To(x.Type.ToUnsigned());
        switch (name)
        {
            case "Min" or "Max":
                Number y = call[1], chosen = Apply(name.ToLowerInvariant(), x, y);
                // The IR's ignore a NaN, and .NET's give it.
                return x.Type.IsFloat() ? Select(Apply("ne", x, x), x, Select(Apply("ne", y, y), y, chosen)) : chosen;
            case "Abs":
                if (call.Importer.HasChecks) Build.FaultIf(Apply("eq", x, Arithmetic.Lowest(x.Type)), ik_status.IK_ERROR_OVERFLOW, "negated %d", x);
                return Apply("abs", x);
            case "Clamp":
                (Number low, Number high) = (call[1], call[2]);
                if (call.Importer.HasChecks) Build.FaultIf(Apply("lt", high, low), ik_status.IK_ERROR_KERNEL, "gave Clamp a minimum above its maximum");
                return x.Type.IsFloat() ? Select(Apply("lt", x, low), low, Select(Apply("lt", high, x), high, x)) : Apply("min", Apply("max", x, low), high);
            case "PopCount": return Apply("popcount", Bits()).To(IK_I32);
            case "LeadingZeroCount": return Apply("countl_zero", Bits()).To(IK_I32);
            case "Log2": return Apply("sub", 8 * x.Type.Size() - 1, Apply("countl_zero", Apply("or", Bits(), Number.Of(x.Type.ToUnsigned(), 1))).To(IK_I32));
            case "TrailingZeroCount":
                Number ones = Number.Of(x.Type.ToUnsigned(), -1);
                return Apply("popcount", Apply("and", Apply("xor", Bits(), ones), Apply("add", Bits(), ones))).To(IK_I32);
            default:
                return name.Contains("Bits", StringComparison.Ordinal) && call.ResultType.IsPrimitive ? x.Reinterpreted(NumberTypes.Of(call.ResultType)) : null;
        }
    }

    public static Value? CallVector(Call call)
    {
        if (!call.Method.IsStatic || call.Arguments.Length == 0 || !call.ParameterTypes.All(type => type == call.Owner || type == typeof(float))) return null;
        var layout = Layout.Of(call.Owner);
        Number Part(int argument, int i) => call.Arguments[argument] is Struct vector ? (Number)vector.Leaves[i] : call[argument];
        Struct Each(Func<int, Number> part) => new(layout, [.. layout.Leaves.Select((_, i) => part(i))]);
        Struct Paired(string operation) => Each(i => Apply(operation, Part(0, i), Part(1, i)));
        Number Total(string operation, Value[] parts) =>
            parts is [Number only] ? only : Apply(operation, Total(operation, parts[..((parts.Length + 1) / 2)]), Total(operation, parts[((parts.Length + 1) / 2)..]));
        return call.Method.Name switch
        {
            "op_Addition" => Paired("add"),
            "op_Subtraction" => Paired("sub"),
            "op_Multiply" => Paired("mul"),
            "op_Division" => Paired("div"),
            "Abs" => Each(i => Apply("abs", Part(0, i))),
            "SquareRoot" => Each(i => Apply("sqrt", Part(0, i))),
            // Since .NET 9 these give a NaN from either side, as Math's do.
            "Min" or "Max" when Environment.Version.Major >= 9 => null,
            "Min" => Each(i => Select(Apply("lt", Part(0, i), Part(1, i)), Part(0, i), Part(1, i))),
            "Max" => Each(i => Select(Apply("lt", Part(1, i), Part(0, i)), Part(0, i), Part(1, i))),
            // In pairs, as the processor's own instruction adds them for .NET.
            "Dot" => Total("add", Paired("mul").Leaves),
            "op_Equality" => Total("and", Paired("eq").Leaves),
            _ => null,
        };
    }
}
