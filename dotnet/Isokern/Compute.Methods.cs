namespace Isokern;

// For a method that takes its data as arguments, after its indices. More than seven go in a struct.
public static partial class Compute
{
    public static void For<T1>(Grid grid, Action<int, T1> body, T1 a) =>
        Launch(grid, 1, body, ValueTuple.Create(a));

    public static void For<T1, T2>(Grid grid, Action<int, T1, T2> body, T1 a, T2 b) =>
        Launch(grid, 1, body, (a, b));

    public static void For<T1, T2, T3>(Grid grid, Action<int, T1, T2, T3> body, T1 a, T2 b, T3 c) =>
        Launch(grid, 1, body, (a, b, c));

    public static void For<T1, T2, T3, T4>(Grid grid, Action<int, T1, T2, T3, T4> body, T1 a, T2 b, T3 c, T4 d) =>
        Launch(grid, 1, body, (a, b, c, d));

    public static void For<T1, T2, T3, T4, T5>(Grid grid, Action<int, T1, T2, T3, T4, T5> body, T1 a, T2 b, T3 c, T4 d, T5 e) =>
        Launch(grid, 1, body, (a, b, c, d, e));

    public static void For<T1, T2, T3, T4, T5, T6>(Grid grid, Action<int, T1, T2, T3, T4, T5, T6> body, T1 a, T2 b, T3 c, T4 d, T5 e, T6 f) =>
        Launch(grid, 1, body, (a, b, c, d, e, f));

    public static void For<T1, T2, T3, T4, T5, T6, T7>(Grid grid, Action<int, T1, T2, T3, T4, T5, T6, T7> body, T1 a, T2 b, T3 c, T4 d, T5 e, T6 f, T7 g) =>
        Launch(grid, 1, body, (a, b, c, d, e, f, g));

    public static void For<T1>(Grid grid, Action<int, int, T1> body, T1 a) =>
        Launch(grid, 2, body, ValueTuple.Create(a));

    public static void For<T1, T2>(Grid grid, Action<int, int, T1, T2> body, T1 a, T2 b) =>
        Launch(grid, 2, body, (a, b));

    public static void For<T1, T2, T3>(Grid grid, Action<int, int, T1, T2, T3> body, T1 a, T2 b, T3 c) =>
        Launch(grid, 2, body, (a, b, c));

    public static void For<T1, T2, T3, T4>(Grid grid, Action<int, int, T1, T2, T3, T4> body, T1 a, T2 b, T3 c, T4 d) =>
        Launch(grid, 2, body, (a, b, c, d));

    public static void For<T1, T2, T3, T4, T5>(Grid grid, Action<int, int, T1, T2, T3, T4, T5> body, T1 a, T2 b, T3 c, T4 d, T5 e) =>
        Launch(grid, 2, body, (a, b, c, d, e));

    public static void For<T1, T2, T3, T4, T5, T6>(Grid grid, Action<int, int, T1, T2, T3, T4, T5, T6> body, T1 a, T2 b, T3 c, T4 d, T5 e, T6 f) =>
        Launch(grid, 2, body, (a, b, c, d, e, f));

    public static void For<T1, T2, T3, T4, T5, T6, T7>(Grid grid, Action<int, int, T1, T2, T3, T4, T5, T6, T7> body, T1 a, T2 b, T3 c, T4 d, T5 e, T6 f, T7 g) =>
        Launch(grid, 2, body, (a, b, c, d, e, f, g));

    public static void For<T1>(Grid grid, Action<int, int, int, T1> body, T1 a) =>
        Launch(grid, 3, body, ValueTuple.Create(a));

    public static void For<T1, T2>(Grid grid, Action<int, int, int, T1, T2> body, T1 a, T2 b) =>
        Launch(grid, 3, body, (a, b));

    public static void For<T1, T2, T3>(Grid grid, Action<int, int, int, T1, T2, T3> body, T1 a, T2 b, T3 c) =>
        Launch(grid, 3, body, (a, b, c));

    public static void For<T1, T2, T3, T4>(Grid grid, Action<int, int, int, T1, T2, T3, T4> body, T1 a, T2 b, T3 c, T4 d) =>
        Launch(grid, 3, body, (a, b, c, d));

    public static void For<T1, T2, T3, T4, T5>(Grid grid, Action<int, int, int, T1, T2, T3, T4, T5> body, T1 a, T2 b, T3 c, T4 d, T5 e) =>
        Launch(grid, 3, body, (a, b, c, d, e));

    public static void For<T1, T2, T3, T4, T5, T6>(Grid grid, Action<int, int, int, T1, T2, T3, T4, T5, T6> body, T1 a, T2 b, T3 c, T4 d, T5 e, T6 f) =>
        Launch(grid, 3, body, (a, b, c, d, e, f));

    public static void For<T1, T2, T3, T4, T5, T6, T7>(Grid grid, Action<int, int, int, T1, T2, T3, T4, T5, T6, T7> body, T1 a, T2 b, T3 c, T4 d, T5 e, T6 f, T7 g) =>
        Launch(grid, 3, body, (a, b, c, d, e, f, g));
}
