// Runs each random program as a kernel, and prints those that differ from this runtime.
using System;
using System.Linq;
using Isokern;
using Run = System.Func<long, long, long, double, double, ulong>;

long[] integers = [0, 1, -1, 2, 3, -7, 31, 200, 0x1c8, 46341, 65535, int.MaxValue, int.MinValue, 0x90000000, 1L << 40, long.MinValue, 0x3c6ef372fe94f82b];
double[] reals = [0, -0.0, 1, -1.5, 2.5, 0.1, 255.9, -1e-40, 3e9, 1e300, double.NegativeInfinity, double.NaN, 70001.25];
Item[] all = [.. Enumerable.Range(0, 96).Select(i => new Item(integers[i % 17], integers[i / 3 % 17], integers[i * 5 / 4 % 17], reals[i % 13], reals[i / 5 % 13]))];

for (int number = 0; Type.GetType($"Program{number}") is Type program; number++)
{
    Run run = program.GetMethod("run")!.CreateDelegate<Run>();
    var expected = all.Select(item => (Item: item, Outcome: Outcomes([item], () => [item.GiveTo(run)])[0])).ToArray();
    // An item that throws ends its launch, so a few of those run alone.
    var launches = expected.Where(it => it.Outcome.Contains("Exception")).DistinctBy(it => it.Outcome).Chunk(1)
        .Prepend([.. expected.Where(it => !it.Outcome.Contains("Exception"))]);
    string? fault = launches.SelectMany(launch => launch.Zip(OnDevice([.. launch.Select(it => it.Item)], run)))
        .Where(pair => pair.First.Outcome != pair.Second)
        .Select(pair => $"{pair.First.Item} gives {pair.Second}, not {pair.First.Outcome}").FirstOrDefault();
    if (fault is not null) Console.WriteLine($"{number} {fault.ReplaceLineEndings(" ")}");
}

static string[] OnDevice(Item[] items, Run run) => Outcomes(items, () =>
{
    var results = new ulong[items.Length];
    Compute.For(items.Length, i => results[i] = items[i].GiveTo(run));
    return results;
});

static string[] Outcomes(Item[] items, Func<ulong[]> compute)
{
    try
    {
        return [.. compute().Select(result => $"{result:x}")];
    }
    catch (Exception error)
    {
        return [.. items.Select(_ => error is ArithmeticException ? error.GetType().Name : $"{error.GetType().Name}: {error.Message}")];
    }
}

internal readonly record struct Item(long A, long B, long C, double X, double Y)
{
    public ulong GiveTo(Run run) => run(A, B, C, X, Y);
}

/// <summary>What a random program uses, under the names that prelude.cuh has.</summary>
internal class Prelude
{
    protected static int divisor(int value) => value is 0 or -1 ? 7 : value;
    protected static uint divisor(uint value) => value == 0 ? 7 : value;
    protected static long divisor(long value) => value is 0 or -1 ? 7 : value;
    protected static ulong divisor(ulong value) => value == 0 ? 7 : value;
    protected static float within(float value, float least, float most) => value > most ? most : value >= least ? value : least;
    protected static double within(double value, float least, float most) => value > most ? most : value >= least ? value : least;
    // On some processors .NET 8 rounds a large ulong twice on its way to a float.
    protected static ulong exact(ulong value) => value >> 63 == 0 ? value : value & ~0x7ffUL;
    protected static T exact<T>(T value) => value;
    protected static ulong bits(double value) => double.IsNaN(value) ? 1 : BitConverter.DoubleToUInt64Bits(value);

    protected static ulong mix(ulong hash, ulong value)
    {
        hash = (hash ^ value) * 0x9e3779b97f4a7c15;
        return hash ^ (hash >> 29);
    }
}
