using System.Diagnostics;
using System.Reflection;
using System.Runtime.InteropServices;
using Isokern.Reflection;

namespace Isokern.Import.Library;

/// <summary>Plain C# that is read in place of the runtime's own, where that is native code or tuned for a processor.</summary>
internal static class Substitutes
{
    private static readonly ILookup<string, MethodInfo> s_byName = typeof(Substitutes).GetMethods(BindingFlags.Static | BindingFlags.NonPublic)
        .SelectMany(method => method.GetCustomAttribute<ReplacesAttribute>()?.Names ?? [], (method, name) => (method, name))
        .ToLookup(row => row.name, row => row.method);

    public static MethodInfo? For(MethodBase method)
    {
        if (!Names.IsOfRuntime(method)) return null;
        Type owner = method.DeclaringType!;
        Type[] parameters = [.. method.GetParameters().Select(parameter => parameter.ParameterType)];
        return s_byName[$"{owner.Name}.{method.Name}"]
            .Select(found => found.IsGenericMethod ? found.MakeGenericMethod(method.IsGenericMethod ? method.GetGenericArguments() : owner.GetGenericArguments()) : found)
            .FirstOrDefault(found => found.GetParameters().Skip(method.IsStatic ? 0 : 1).Select(parameter => parameter.ParameterType).SequenceEqual(parameters));
    }

    [Replaces("Span`1.Fill")]
    private static void Fill<T>(in Span<T> span, T value)
    {
        for (int i = 0; i < span.Length; i++) span[i] = value;
    }

    [Replaces("Span`1.Clear")]
    private static void Clear<T>(in Span<T> span) => Fill(span, default!);

    [Replaces("Span`1.CopyTo", "ReadOnlySpan`1.CopyTo")]
    private static void CopyTo<T>(in Span<T> span, Span<T> destination)
    {
        destination = destination[..span.Length];
        // They may overlap.
        if (Primitives.IsBefore(MemoryMarshal.GetReference(span), MemoryMarshal.GetReference(destination)))
            for (int i = span.Length - 1; i >= 0; i--) destination[i] = span[i];
        else
            for (int i = 0; i < span.Length; i++) destination[i] = span[i];
    }

    [Replaces("MemoryExtensions.Reverse")]
    private static void Reverse<T>(Span<T> span)
    {
        for (int low = 0, high = span.Length - 1; low < high; low++, high--) (span[low], span[high]) = (span[high], span[low]);
    }

    [Replaces("MemoryExtensions.AsSpan")]
    private static Span<T> AsSpan<T>(T[] array, Range range) => array.AsSpan()[range];

    [Replaces("Math.SinCos")]
    private static (double, double) SinCos(double x) => (Math.Sin(x), Math.Cos(x));

    [Replaces("MathF.SinCos")]
    private static (float, float) SinCos(float x) => (MathF.Sin(x), MathF.Cos(x));

    // As on a processor that has the instruction.
    [Replaces("Double.MultiplyAddEstimate")]
    private static double MultiplyAdd(double a, double b, double c) => Primitives.Fma(a, b, c);

    [Replaces("Single.MultiplyAddEstimate")]
    private static float MultiplyAdd(float a, float b, float c) => Primitives.Fma(a, b, c);

    [Replaces("Math.ILogB")]
    private static int ILogB(double x) => double.IsNaN(x) ? int.MaxValue : (int)Primitives.Logb(x);

    [Replaces("MathF.ILogB")]
    private static int ILogB(float x) => float.IsNaN(x) ? int.MaxValue : (int)Primitives.Logb(x);

    // By number, since netstandard2.1 names only the first two modes.
    [Replaces("Math.Round")]
    private static double Round(double x, MidpointRounding mode) =>
        (int)mode switch { 0 => Math.Round(x), 1 => Primitives.RoundAway(x), 2 => Math.Truncate(x), 3 => Math.Floor(x), 4 => Math.Ceiling(x), _ => throw new ArgumentException("no such rounding") };

    [Replaces("MathF.Round")]
    private static float Round(float x, MidpointRounding mode) =>
        (int)mode switch { 0 => MathF.Round(x), 1 => Primitives.RoundAway(x), 2 => MathF.Truncate(x), 3 => MathF.Floor(x), 4 => MathF.Ceiling(x), _ => throw new ArgumentException("no such rounding") };

    [Replaces("Math.Round")]
    private static double Round(double x, int digits, MidpointRounding mode)
    {
        if ((uint)digits > 15) throw new ArgumentOutOfRangeException(nameof(digits));
        double scale = 1;
        for (int i = 0; i < digits; i++) scale *= 10;
        return Math.Abs(x) < 1e16 ? Round(x * scale, mode) / scale : x;
    }

    [Replaces("MathF.Round")]
    private static float Round(float x, int digits, MidpointRounding mode)
    {
        if ((uint)digits > 6) throw new ArgumentOutOfRangeException(nameof(digits));
        float scale = 1;
        for (int i = 0; i < digits; i++) scale *= 10;
        return MathF.Abs(x) < 1e8f ? Round(x * scale, mode) / scale : x;
    }

    [Replaces($"{nameof(Debug)}.Assert", $"{nameof(Trace)}.Assert")]
    private static void Assert(bool condition)
    {
        if (!condition) throw new InvalidOperationException("an assertion failed");
    }

    [Replaces($"{nameof(Debug)}.Assert", $"{nameof(Trace)}.Assert")]
    private static void Assert(bool condition, string message) => Assert(condition);

    [AttributeUsage(AttributeTargets.Method)]
    private sealed class ReplacesAttribute(params string[] names) : Attribute
    {
        public string[] Names { get; } = names;
    }
}
