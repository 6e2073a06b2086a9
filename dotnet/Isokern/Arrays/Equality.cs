using System.ComponentModel;

namespace Isokern;

// == and != compare elements, as < does. One bool, from two references, would pass for a whole array of them.
public sealed partial class ArrayExpression<T>
{
    public static ArrayExpression<bool> operator ==(ArrayExpression<T> a, ArrayExpression<T> b) => Apply<bool>("eq", a, b);
    public static ArrayExpression<bool> operator !=(ArrayExpression<T> a, ArrayExpression<T> b) => Apply<bool>("ne", a, b);
    public static bool operator ==(ArrayExpression<T>? a, NullLiteral? b) => a is null;
    public static bool operator !=(ArrayExpression<T>? a, NullLiteral? b) => a is not null;
    public static bool operator ==(NullLiteral? a, ArrayExpression<T>? b) => b is null;
    public static bool operator !=(NullLiteral? a, ArrayExpression<T>? b) => b is not null;

    /// <summary>Of the references, for collections.</summary>
    public override bool Equals(object? obj) => ReferenceEquals(this, obj);
    public override int GetHashCode() => base.GetHashCode();

    /// <summary>Its only value is null, so that <c>x == null</c> has an operator of its own, which gives a bool.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class NullLiteral
    {
        private NullLiteral() { }

        // Of two types that null fits, C# takes the one that converts to the other.
        public static implicit operator ArrayExpression<T>?(NullLiteral? nothing) => null;
        public static implicit operator DeviceArray<T>?(NullLiteral? nothing) => null;
    }
}

public partial class DeviceArray<T>
{
    public static ArrayExpression<bool> operator ==(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a == b;
    public static ArrayExpression<bool> operator !=(DeviceArray<T> a, ArrayExpression<T> b) => (ArrayExpression<T>)a != b;
    public static ArrayExpression<bool> operator ==(T a, DeviceArray<T> b) => a == (ArrayExpression<T>)b;
    public static ArrayExpression<bool> operator !=(T a, DeviceArray<T> b) => a != (ArrayExpression<T>)b;
    public static bool operator ==(DeviceArray<T>? a, ArrayExpression<T>.NullLiteral? b) => a is null;
    public static bool operator !=(DeviceArray<T>? a, ArrayExpression<T>.NullLiteral? b) => a is not null;
    public static bool operator ==(ArrayExpression<T>.NullLiteral? a, DeviceArray<T>? b) => b is null;
    public static bool operator !=(ArrayExpression<T>.NullLiteral? a, DeviceArray<T>? b) => b is not null;

    /// <summary>Of the references, for collections.</summary>
    public override bool Equals(object? obj) => ReferenceEquals(this, obj);
    public override int GetHashCode() => base.GetHashCode();
}
