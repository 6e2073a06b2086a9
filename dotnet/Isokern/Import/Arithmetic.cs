using Isokern.Reflection;
using static Isokern.Import.Scalars;

namespace Isokern.Import;

/// <summary>IL's arithmetic, with .NET's rules.</summary>
internal static class Arithmetic
{
    public static Number Binary(string operation, Number a, Number b, bool isUnsigned, bool isChecked, bool checksDivision)
    {
        ik_type type = operation is "shl" or "shr" ? a.Type : Common(a, b);
        if (type == IK_BOOL && operation is not ("and" or "or" or "xor")) type = IK_I32;
        if (type.IsFloat()) return Apply(operation == "rem" ? "fmod" : operation, a.To(type), b.To(type));
        (a, b) = Meet(a, b, type, isUnsigned);
        if (checksDivision && operation is "div" or "rem") CheckDivision(a, b);
        Number result = Apply(operation, a, b);
        if (isChecked) OverflowIf(Overflows(operation, a, b, result));
        return result.OnStack();
    }

    /// <summary>The relation is "eq", "ne", "lt", "le", "gt" or "ge". For floats, unsigned means "or unordered".</summary>
    public static Number Compare(string relation, Number a, Number b, bool isUnsigned)
    {
        if (relation is "gt" or "ge") return Compare(relation == "gt" ? "lt" : "le", b, a, isUnsigned);
        bool isOrder = relation is "lt" or "le";
        ik_type type = Common(a, b);
        if (type.IsFloat())
            return isOrder && isUnsigned ? Not(Apply(relation == "lt" ? "le" : "lt", b.To(type), a.To(type))) : Apply(relation, a.To(type), b.To(type));
        // C# writes x != 0 as 0 < x, unsigned, and !c as c == 0.
        if (relation == "lt" && isUnsigned && a is { IsConstant: true, Bits: 0 }) return b.To(IK_BOOL);
        if (type == IK_BOOL && !isOrder && b.IsConstant) return (b.Bits != 0) == (relation == "eq") ? a.To(type) : Not(a.To(type));
        (a, b) = Meet(a, b, type == IK_BOOL && isOrder ? IK_I32 : type, isUnsigned && isOrder);
        return Apply(relation, a, b);
    }

    public static Number Negate(Number a) => a.Type.IsFloat() ? Apply("neg", a) : Binary("sub", Number.Of(Widened(a).Type, 0), a, false, false, false);

    public static Number Complement(Number a) => Apply("xor", Widened(a), Number.Of(Widened(a).Type, -1));

    public static Number Convert(Number number, ik_type type, bool fromUnsigned, bool isChecked)
    {
        number = Widened(number);
        if (number.Type.IsInteger() && (fromUnsigned || (!isChecked && type == IK_U64))) number = number.To(number.Type.ToUnsigned());
        if (isChecked) OverflowIf(Not(Fits(number, type)));
        // A float becomes an int, and only that is cut to a narrower type.
        if (number.Type.IsFloat() && type.Size() < 4) number = number.To(IK_I32);
        return number.To(type).OnStack();
    }

    public static void OverflowIf(Number condition) => Build.FaultIf(condition, ik_status.IK_ERROR_OVERFLOW, "overflowed in checked arithmetic");

    public static Number Lowest(ik_type type) => Number.Of(type, type.IsSigned() ? 1L << (8 * type.Size() - 1) : 0);

    private static Number Widened(Number number) => number.Type == IK_BOOL ? number.To(IK_I32) : number;

    // An i32 that meets a native int is extended by its sign, whatever the operation.
    private static (Number, Number) Meet(Number a, Number b, ik_type type, bool isUnsigned) =>
        isUnsigned ? (a.To(type).To(type.ToUnsigned()), b.To(type).To(type.ToUnsigned())) : (a.To(type), b.To(type));

    private static void CheckDivision(Number a, Number b)
    {
        Build.FaultIf(Apply("eq", b, Number.Of(b.Type, 0)), ik_status.IK_ERROR_DIVISION, "divided %d by zero", a);
        if (!b.Type.IsSigned() || b is { IsConstant: true, Bits: not -1 }) return;
        Number overflows = Apply("and", Apply("eq", b, Number.Of(b.Type, -1)), Apply("eq", a, Lowest(a.Type)));
        Build.FaultIf(overflows, ik_status.IK_ERROR_OVERFLOW, "divided %d by -1", a);
    }

    private static Number Overflows(string operation, Number a, Number b, Number result)
    {
        Number zero = Number.Of(a.Type, 0);
        if (a.Type.Size() == 4 && a.Type.IsSigned()) return Not(Fits(Apply(operation, a.To(IK_I64), b.To(IK_I64)), a.Type));
        // The size of a stackalloc is such a product.
        if (operation == "mul" && a is { IsConstant: true, Bits: >= 0 and <= int.MaxValue } && b is { IsConstant: true, Bits: >= 0 and <= int.MaxValue })
            return Number.Of(a.Bits * b.Bits != result.Bits);
        return (operation, a.Type.IsSigned()) switch
        {
            ("add", false) => Apply("lt", result, a),
            ("sub", false) => Apply("lt", a, b),
            ("add", true) => Apply("lt", Apply("and", Apply("xor", result, a), Apply("xor", result, b)), zero),
            ("sub", true) => Apply("lt", Apply("and", Apply("xor", a, b), Apply("xor", result, a)), zero),
            (_, false) => Apply("ne", Apply("mul_high", a, b), zero),
            (_, true) => Apply("ne", Apply("mul_high", a, b), Apply("shr", result, Number.Of(a.Type, 63))),
        };
    }

    private static Number Fits(Number number, ik_type type)
    {
        int bits = 8 * type.Size() - (type.IsSigned() ? 1 : 0);
        if (number.Type.IsFloat())
        {
            // Both limits are powers of two, which every float holds exactly.
            Number whole = Apply("trunc", number);
            return Apply("and", Apply("le", Number.Real(number.Type, Lowest(type).Bits), whole), Apply("lt", whole, Number.Real(number.Type, Math.Pow(2, bits))));
        }
        int ownBits = 8 * number.Type.Size() - (number.Type.IsSigned() ? 1 : 0);
        Number notHigh = ownBits > bits ? Apply("le", number, Number.Of(number.Type, -1L >>> (64 - bits))) : Number.Of(true);
        if (!number.Type.IsSigned() || (type.IsSigned() && ownBits <= bits)) return notHigh;
        return Apply("and", notHigh, Apply("le", Number.Of(number.Type, Lowest(type).Bits), number));
    }
}
