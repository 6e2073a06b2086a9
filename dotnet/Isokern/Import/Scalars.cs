using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>
/// The IR's operations on numbers. Integer constants are folded here, because they decide which IL is read at all, and
/// how large a stackalloc is.
/// </summary>
internal static class Scalars
{
    public static Number Apply(string operation, Number a, Number b)
    {
        ik_type type = operation is "eq" or "ne" or "lt" or "le" ? IK_BOOL : a.Type;
        return a.IsConstant && b.IsConstant && !a.Type.IsFloat() && Fold(operation, a, b.Bits) is long bits
            ? Number.Of(type, bits)
            : GroupQuery.Apply(operation, type, a, b);
    }

    public static Number Apply(string operation, Number a) => Build.Operation(operation, a.Type, [a]);

    public static Number Not(Number condition) => Apply("xor", condition, Number.Of(true));

    public static Number Select(Number condition, Number a, Number b) => Build.Operation("select", a.Type, [condition, a, b]);

    public static Number To(this Number number, ik_type type)
    {
        if (number.Type == type) return number;
        if (type == IK_BOOL) return Apply("ne", number, Number.Of(number.Type, 0));
        if (number.Query is not null && type is IK_I32 or IK_U32)
            return Build.Operation("convert", type, [number]) with { Query = number.Query };
        return number.IsConstant && !number.Type.IsFloat() && !type.IsFloat() ? Number.Of(type, number.Bits) : Build.Operation("convert", type, [number]);
    }

    /// <summary>The same bits as another type of that size.</summary>
    public static Number Reinterpreted(this Number number, ik_type type)
    {
        if (number.Type == type || !(number.Type.IsFloat() || type.IsFloat())) return number.To(type);
        return number.IsConstant ? Number.Of(type, number.Bits) : Build.Operation("bitcast", type, [number]);
    }

    /// <summary>The type that IL's stack holds it as.</summary>
    public static ik_type OnStack(this ik_type type) => !type.IsInteger() ? type : type.Size() == 8 ? IK_I64 : IK_I32;

    public static Number OnStack(this Number number) => number.To(number.Type.OnStack());

    /// <summary>The type in which two numbers from the stack meet.</summary>
    public static ik_type Common(Number a, Number b)
    {
        static bool IsTruth(Number n) => n.Type == IK_BOOL || n is { IsConstant: true, Type: IK_I32, Bits: 0 or 1 };
        if ((a.Type == IK_BOOL || b.Type == IK_BOOL) && IsTruth(a) && IsTruth(b)) return IK_BOOL;
        return a.Type > b.Type ? a.Type : b.Type;
    }

    private static long? Fold(string operation, Number number, long b)
    {
        long a = number.Bits;
        int order = number.Type.IsSigned() ? a.CompareTo(b) : ((ulong)a).CompareTo((ulong)b), shift = (int)b & (8 * number.Type.Size() - 1);
        return operation switch
        {
            "add" => a + b,
            "sub" => a - b,
            "mul" => a * b,
            "div" when a >= 0 && b > 0 => a / b,
            "rem" when a >= 0 && b > 0 => a % b,
            "and" => a & b,
            "or" => a | b,
            "xor" => a ^ b,
            "shl" => a << shift,
            "shr" => number.Type.IsSigned() ? a >> shift : a >>> shift,
            "min" => order < 0 ? a : b,
            "max" => order < 0 ? b : a,
            "eq" => order == 0 ? 1 : 0,
            "ne" => order != 0 ? 1 : 0,
            "lt" => order < 0 ? 1 : 0,
            "le" => order <= 0 ? 1 : 0,
            _ => null,
        };
    }
}
