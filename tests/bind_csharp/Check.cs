using System;
using System.Collections.Generic;

// A failure ends the program, and says where.
internal static class Check
{
    public static void Same<T>(T actual, T expected, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0,
                               [System.Runtime.CompilerServices.CallerMemberName] string test = "")
    {
        if (EqualityComparer<T>.Default.Equals(actual, expected)) return;
        Console.Error.WriteLine($"{test}, line {line}: expected {expected}, got {actual}");
        Environment.Exit(1);
    }

    public static string List<T>(IEnumerable<T> elements) => string.Join(" ", elements);

    // The name of the exception that it throws.
    public static string Thrown(Action action)
    {
        try
        {
            action();
        }
        catch (Exception error)
        {
            return error.GetType().Name;
        }
        return "nothing";
    }
}
