using System.Reflection;

namespace Isokern.Tests;

/// <summary>NUnit 2's own runner needs the .NET Framework. This one runs the tests whose names hold any of its arguments, but for -NAME.</summary>
internal static class Runner
{
    private const int Skipped = 77;

    private static int Main(string[] filters)
    {
        try
        {
            Console.WriteLine($"on {Device.Current}");
        }
        catch (DeviceNotFoundException absent)
        {
            Console.WriteLine($"skipped: {absent.Message}");
            return Skipped;
        }
        int run = 0, failed = 0;
        foreach (MethodInfo test in typeof(Runner).Assembly.GetTypes().SelectMany(type => type.GetMethods()).Where(method => method.IsDefined(typeof(TestAttribute))))
        {
            string name = $"{test.DeclaringType!.Name}.{test.Name}";
            if (filters.Any(filter => filter[0] != '-') && !filters.Any(name.Contains)) continue;
            if (filters.Contains($"-{test.Name}"))
            {
                Console.WriteLine($"skipped {name}: the command line leaves it out");
                continue;
            }
            run++;
            var watch = System.Diagnostics.Stopwatch.StartNew();
            try
            {
                (test.Invoke(null, null) as Task)?.GetAwaiter().GetResult();
            }
            catch (Exception error)
            {
                if (error is TargetInvocationException) error = error.InnerException!;
                failed += error is IgnoreException ? 0 : 1;
                Console.WriteLine(error is IgnoreException ? $"skipped {name}: {error.Message}" : $"FAILED {name}: {error}");
            }
            if (watch.Elapsed.TotalSeconds > 2) Console.WriteLine($"{name} took {watch.Elapsed.TotalSeconds:F0} s");
        }
        Console.WriteLine($"{run} tests, {failed} failed");
        return run == 0 || failed != 0 ? 1 : 0;
    }
}
