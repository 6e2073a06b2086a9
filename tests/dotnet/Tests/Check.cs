using System.Runtime.CompilerServices;

namespace Isokern.Tests;

/// <summary>Runs one function on the device and on this runtime, which is the reference for C#'s rules.</summary>
internal static class Check
{
    public static readonly int[] Ints = [0, 1, -1, 2, 7, -7, 31, 32, 33, 63, 64, 200, 0x1C8, 46341, 65535, int.MaxValue, int.MinValue, unchecked((int)0x90000000)];
    public static readonly long[] Longs = [.. Ints.Select(n => (long)n), uint.MaxValue, 1L << 32, 1L << 40, 3037000500, long.MaxValue, long.MinValue];
    public static readonly float[] Floats = [0, -0f, 0.5f, 1, -1.5f, 2.5f, 1.00000012f, 255.9f, -1e-40f, 3e9f, float.PositiveInfinity, float.NegativeInfinity, float.NaN];
    public static readonly double[] Doubles = [.. Floats.Select(x => (double)x), 0.1, 5e-324, 2147483647.5, -2147483648.9, 1e300];

    /// <summary>Each gives a kernel its number: as a constant, or as read from memory. Folding could hide a fault in either.</summary>
    public static Func<int, int>[] ConstantAndLoaded()
    {
        int[] zero = [0];
        return [n => n, n => n + zero[0]];
    }

    public static bool IsMono => Type.GetType("Mono.Runtime") is not null;

    public static T[] OnDevice<T>(int count, Func<int, T> function)
    {
        var results = new T[count];
        Compute.For(count, i => results[i] = function(i));
        return results;
    }

    public static void Agrees<T>(int count, Func<int, T> function, [CallerLineNumber] int line = 0) => Agrees([.. Enumerable.Range(0, count)], function, line);

    /// <summary>Where the runtime throws, the kernel must throw the same.</summary>
    public static void Agrees<TIn, T>(TIn[] inputs, Func<TIn, T> function, [CallerLineNumber] int line = 0)
    {
        List<(TIn Input, T Result)> expected = [];
        List<(TIn Input, Type Error)> failing = [];
        foreach (TIn input in inputs)
        {
            try
            {
                expected.Add((input, function(input)));
            }
            catch (Exception error) when (error is ArithmeticException or IndexOutOfRangeException)
            {
                failing.Add((input, error.GetType()));
            }
        }
        T[] got = Apply([.. expected.Select(row => row.Input)], function);
        for (int i = 0; i < got.Length; i++) Assert.AreEqual(Exactly(expected[i].Result), Exactly(got[i]), $"line {line}, for {expected[i].Input}");
        foreach ((TIn input, Type error) in failing) Assert.Throws(error, () => Apply([input], function), $"line {line}, for {input}");
    }

    public static void Agrees<TIn, T>(TIn[] inputs, Func<TIn, TIn, T> function, [CallerLineNumber] int line = 0) =>
        Agrees([.. inputs.SelectMany(a => inputs.Select(b => (a, b)))], pair => function(pair.a, pair.b), line);

    /// <summary>The lambda must be on the caller's line.</summary>
    public static UnsupportedCodeException Refuses(string construct, Action<int> body, [CallerLineNumber] int line = 0)
    {
        var error = Assert.Throws<UnsupportedCodeException>(() => Compute.For(1, body), $"line {line}");
        StringAssert.Contains(construct, error.Message);
        Assert.AreEqual(line, error.Line, error.Message);
        return error;
    }

    public static int Line([CallerLineNumber] int line = 0) => line;

    private static T[] Apply<TIn, T>(TIn[] inputs, Func<TIn, T> function) => OnDevice(inputs.Length, i => function(inputs[i]));

    // Equals would pass a zero of the wrong sign. A NaN's bits are not promised.
    private static object? Exactly(object? value) => value switch
    {
        float x => Exactly((double)x),
        double x => double.IsNaN(x) ? "NaN" : $"{x:R} ({BitConverter.DoubleToInt64Bits(x):X})",
        ITuple tuple => Enumerable.Range(0, tuple.Length).Select(i => Exactly(tuple[i])).ToArray(),
        _ => value,
    };
}
