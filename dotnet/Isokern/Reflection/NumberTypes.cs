namespace Isokern.Reflection;

internal static class NumberTypes
{
    /// <summary>IK_VOID unless the type is a number, a bool, a char or an enum.</summary>
    public static ik_type Of(Type type) => Type.GetTypeCode(type) switch
    {
        TypeCode.Boolean => IK_BOOL,
        TypeCode.SByte => IK_I8,
        TypeCode.Byte => IK_U8,
        TypeCode.Int16 => IK_I16,
        TypeCode.UInt16 or TypeCode.Char => IK_U16,
        TypeCode.Int32 => IK_I32,
        TypeCode.UInt32 => IK_U32,
        TypeCode.Int64 => IK_I64,
        TypeCode.UInt64 => IK_U64,
        TypeCode.Single => IK_F32,
        TypeCode.Double => IK_F64,
        _ => type == typeof(nint) ? IK_I64 : type == typeof(nuint) ? IK_U64 : IK_VOID,
    };

    public static int Size(this ik_type type) => type switch
    {
        IK_BOOL or IK_I8 or IK_U8 => 1,
        IK_I16 or IK_U16 => 2,
        IK_I32 or IK_U32 or IK_F32 => 4,
        _ => 8,
    };

    public static bool IsFloat(this ik_type type) => type is IK_F32 or IK_F64;

    public static bool IsInteger(this ik_type type) => type is >= IK_I8 and <= IK_U64;

    public static bool IsSigned(this ik_type type) => type is IK_I8 or IK_I16 or IK_I32 or IK_I64;

    public static ik_type Unsigned(int size) => size switch { 1 => IK_U8, 2 => IK_U16, 4 => IK_U32, _ => IK_U64 };

    public static ik_type ToUnsigned(this ik_type type) => Unsigned(type.Size());

    /// <summary>As C# spells it.</summary>
    public static string Keyword(this ik_type type) => type switch
    {
        IK_BOOL => "bool",
        IK_I8 => "sbyte",
        IK_U8 => "byte",
        IK_I16 => "short",
        IK_U16 => "ushort",
        IK_I32 => "int",
        IK_U32 => "uint",
        IK_I64 => "long",
        IK_U64 => "ulong",
        IK_F32 => "float",
        IK_F64 => "double",
        _ => "struct",
    };
}

/// <summary>What <see cref="NumberTypes.Of"/> gives, found once.</summary>
internal static class NumberType<T>
{
    public static readonly ik_type Value = NumberTypes.Of(typeof(T));
}
