using System.Reflection;
using Isokern.Reflection;

namespace Isokern;

// The result has the operands' type. A struct brings its own operators.
public sealed unsafe partial class ArrayExpression<T>
{
    public static ArrayExpression<T> operator +(ArrayExpression<T> a, ArrayExpression<T> b) => Combine("add", "op_Addition", a, b);
    public static ArrayExpression<T> operator -(ArrayExpression<T> a, ArrayExpression<T> b) => Combine("sub", "op_Subtraction", a, b);
    public static ArrayExpression<T> operator *(ArrayExpression<T> a, ArrayExpression<T> b) => Combine("mul", "op_Multiply", a, b);
    public static ArrayExpression<T> operator /(ArrayExpression<T> a, ArrayExpression<T> b) => Combine("div", "op_Division", a, b);
    public static ArrayExpression<T> operator %(ArrayExpression<T> a, ArrayExpression<T> b) => Combine("rem", "op_Modulus", a, b);
    public static ArrayExpression<T> operator &(ArrayExpression<T> a, ArrayExpression<T> b) => Combine("and", "op_BitwiseAnd", a, b);
    public static ArrayExpression<T> operator |(ArrayExpression<T> a, ArrayExpression<T> b) => Combine("or", "op_BitwiseOr", a, b);
    public static ArrayExpression<T> operator ^(ArrayExpression<T> a, ArrayExpression<T> b) => Combine("xor", "op_ExclusiveOr", a, b);
    public static ArrayExpression<bool> operator <(ArrayExpression<T> a, ArrayExpression<T> b) => Apply<bool>("lt", a, b);
    public static ArrayExpression<bool> operator <=(ArrayExpression<T> a, ArrayExpression<T> b) => Apply<bool>("le", a, b);
    public static ArrayExpression<bool> operator >(ArrayExpression<T> a, ArrayExpression<T> b) => Apply<bool>("lt", b, a);
    public static ArrayExpression<bool> operator >=(ArrayExpression<T> a, ArrayExpression<T> b) => Apply<bool>("le", b, a);
    public static ArrayExpression<T> operator -(ArrayExpression<T> a) =>
        NumberType<T>.Value == IK_VOID ? a.Map(OperatorOf<Func<T, T>>("op_UnaryNegation", typeof(T)))
        : IsPromoted ? new(-a.Cast<int>())
        : Apply<T>("neg", a);
    public static ArrayExpression<bool> operator !(ArrayExpression<T> a) => Apply<bool>("eq", a, default(T));

    internal static ArrayExpression<TResult> Apply<TResult>(string operation, params ArrayExpression<T>[] operands) where TResult : unmanaged =>
        IsPromoted
            ? ArrayExpression<int>.Apply<TResult>(operation, Array.ConvertAll(operands, operand => operand.Cast<int>()))
            : new(Nodes.Apply(operation, RequireNumbers(), Array.ConvertAll(operands, operand => operand.Node)));

    internal static ik_type RequireNumbers() =>
        NumberType<T>.Value != IK_VOID ? NumberType<T>.Value : throw new NotSupportedException($"{Names.Of(typeof(T))} is none of the device's numbers; Map it to one, or give a function");

    internal static TFunction? FindOperator<TFunction>(string name, params Type[] operands) where TFunction : Delegate =>
        typeof(T).GetMethod(name, BindingFlags.Public | BindingFlags.Static, null, operands, null) is MethodInfo method && method.ReturnType == typeof(T)
            ? (TFunction)method.CreateDelegate(typeof(TFunction))
            : null;

    private static ArrayExpression<T> Combine(string operation, string method, ArrayExpression<T> a, ArrayExpression<T> b) => (NumberType<T>.Value, operation) switch
    {
        (IK_VOID, _) => a.Zip(b, OperatorOf<Func<T, T, T>>(method, typeof(T), typeof(T))),
        _ when IsPromoted => new(ArrayExpression<int>.Combine(operation, method, a.Cast<int>(), b.Cast<int>())),
        (IK_F32 or IK_F64, "rem") => Apply<T>("fmod", a, b),
        // Through C#, for its exceptions.
        (IK_I64, "div" or "rem") => Through<long>(a, b, operation == "div" ? (x, y) => x / y : (x, y) => x % y),
        (IK_U64, "div" or "rem") => Through<ulong>(a, b, operation == "div" ? (x, y) => x / y : (x, y) => x % y),
        (IK_U32, "div" or "rem") => Through<uint>(a, b, operation == "div" ? (x, y) => x / y : (x, y) => x % y),
        (not (IK_F32 or IK_F64), "div" or "rem") => Through<int>(a, b, operation == "div" ? (x, y) => x / y : (x, y) => x % y),
        _ => Apply<T>(operation, a, b),
    };

    private static ArrayExpression<T> Through<TWide>(ArrayExpression<T> a, ArrayExpression<T> b, Func<TWide, TWide, TWide> function) where TWide : unmanaged =>
        a.Cast<TWide>().Zip(b.Cast<TWide>(), function).Cast<T>();

    private static TFunction OperatorOf<TFunction>(string name, params Type[] operands) where TFunction : Delegate =>
        FindOperator<TFunction>(name, operands) ?? throw new NotSupportedException($"{Names.Of(typeof(T))} has no {name}; use Map or Zip");
}

public partial class DeviceArray<T>
{
    public static ArrayExpression<T> operator +(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a + b;
    public static ArrayExpression<T> operator +(T a, DeviceArray<T> b) => a + (ArrayExpression<T>)b;
    public static ArrayExpression<T> operator -(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a - b;
    public static ArrayExpression<T> operator -(T a, DeviceArray<T> b) => a - (ArrayExpression<T>)b;
    public static ArrayExpression<T> operator *(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a * b;
    public static ArrayExpression<T> operator *(T a, DeviceArray<T> b) => a * (ArrayExpression<T>)b;
    public static ArrayExpression<T> operator /(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a / b;
    public static ArrayExpression<T> operator /(T a, DeviceArray<T> b) => a / (ArrayExpression<T>)b;
    public static ArrayExpression<T> operator %(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a % b;
    public static ArrayExpression<T> operator %(T a, DeviceArray<T> b) => a % (ArrayExpression<T>)b;
    public static ArrayExpression<T> operator &(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a & b;
    public static ArrayExpression<T> operator &(T a, DeviceArray<T> b) => a & (ArrayExpression<T>)b;
    public static ArrayExpression<T> operator |(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a | b;
    public static ArrayExpression<T> operator |(T a, DeviceArray<T> b) => a | (ArrayExpression<T>)b;
    public static ArrayExpression<T> operator ^(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a ^ b;
    public static ArrayExpression<T> operator ^(T a, DeviceArray<T> b) => a ^ (ArrayExpression<T>)b;
    public static ArrayExpression<bool> operator <(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a < b;
    public static ArrayExpression<bool> operator <(T a, DeviceArray<T> b) => a < (ArrayExpression<T>)b;
    public static ArrayExpression<bool> operator <=(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a <= b;
    public static ArrayExpression<bool> operator <=(T a, DeviceArray<T> b) => a <= (ArrayExpression<T>)b;
    public static ArrayExpression<bool> operator >(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a > b;
    public static ArrayExpression<bool> operator >(T a, DeviceArray<T> b) => a > (ArrayExpression<T>)b;
    public static ArrayExpression<bool> operator >=(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a >= b;
    public static ArrayExpression<bool> operator >=(T a, DeviceArray<T> b) => a >= (ArrayExpression<T>)b;
    public static ArrayExpression<T> operator -(DeviceArray<T> a) => -(ArrayExpression<T>)a;
    public static ArrayExpression<bool> operator !(DeviceArray<T> a) => !(ArrayExpression<T>)a;

    /// <inheritdoc cref="ArrayExpression{T}.Cast"/>
    public ArrayExpression<TResult> Cast<TResult>() where TResult : unmanaged => ((ArrayExpression<T>)this).Cast<TResult>();
}
