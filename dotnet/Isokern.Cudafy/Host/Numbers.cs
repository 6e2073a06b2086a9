using System.Globalization;

namespace Cudafy.Host;

/// <summary>A launch by name has no compiler to convert its arguments, so `1` may come where a uint or a float is wanted.</summary>
internal static class Numbers
{
    /// <summary>Null unless it is one of the runtime's primitive types.</summary>
    public static Type? TypeNamed(string name) =>
        Enum.TryParse(name.Split('.')[^1], out TypeCode code) && name == $"System.{code}" ? Type.GetType(name) : null;

    /// <summary>The same value in the wanted type, or null if that cannot hold it exactly.</summary>
    public static object? Convert(object? value, Type? wanted)
    {
        if (!IsNumber(value?.GetType()) || !IsNumber(wanted) || (value is float or double && wanted != typeof(double))) return null;
        try
        {
            object converted = System.Convert.ChangeType(value, wanted!, CultureInfo.InvariantCulture)!;
            return value!.Equals(System.Convert.ChangeType(converted, value.GetType(), CultureInfo.InvariantCulture)) ? converted : null;
        }
        catch (OverflowException)
        {
            return null;
        }
    }

    private static bool IsNumber(Type? type) =>
        type is { IsPrimitive: true } && Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.Double;
}
