using System.Runtime.InteropServices;
using System.Text;

namespace Isokern.Interop;

internal static class Statuses
{
    public static void Check(this ik_status status)
    {
        if (status != ik_status.IK_OK) throw ExceptionFor(status, Native.ik_last_error() ?? "");
    }

#pragma warning disable CA2201 // A kernel throws what the same C# would throw on the host.
    private static Exception ExceptionFor(ik_status status, string message) => status switch
    {
        ik_status.IK_ERROR_ARGUMENT => new ArgumentException(message),
        ik_status.IK_ERROR_INDEX => new IndexOutOfRangeException(message),
        ik_status.IK_ERROR_DIVISION => new DivideByZeroException(message),
        ik_status.IK_ERROR_OVERFLOW => new OverflowException(message),
        ik_status.IK_ERROR_OUT_OF_MEMORY => new InsufficientMemoryException(message),
        ik_status.IK_ERROR_ARRAY_IN_USE => new InvalidOperationException(message),
        ik_status.IK_ERROR_FILE => new IOException(message),
        ik_status.IK_ERROR_MODULE => new InvalidDataException(message),
        ik_status.IK_ERROR_NO_DEVICE => new DeviceNotFoundException(message),
        _ => new IsokernException(message),
    };
#pragma warning restore CA2201
}

internal static unsafe class Utf8
{
    /// <summary>With a zero at its end.</summary>
    public static byte[] Of(string text) => Encoding.UTF8.GetBytes(text + '\0');

    public static string At(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    /// <summary>All that a call gives to its sink.</summary>
    public static string Collect(Func<ik_sink, ik_status> call)
    {
        using var bytes = new MemoryStream();
        call((_, piece) => bytes.Write(piece)).Check();
        return Encoding.UTF8.GetString(bytes.ToArray());
    }
}
