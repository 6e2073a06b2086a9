using System.Runtime.CompilerServices;

namespace Helpers;

public interface IShape
{
    float Area();
}

public readonly struct Square(float side) : IShape
{
    public float Area() => side * side;
}

public record struct Triangle(float Width, float Height) : IShape
{
    public readonly float Area() => Width * Height / 2;
}

/// <summary>A library that knows nothing of Isokern.</summary>
public static class Elsewhere
{
    private static readonly int[] s_primes = [2, 3, 5, 7, 11, 13];

    public static int Prime(int index) => s_primes[index % s_primes.Length];

    public static float TwiceTheArea<T>(T shape) where T : IShape => 2 * shape.Area();

    public static void Swap<T>(ref T a, ref T b) => (a, b) = (b, a);

    public static int Gcd(int a, int b)
    {
        if (a < 0) throw new ArgumentOutOfRangeException(nameof(a), $"{a} is 100% negative");
        while (b != 0) (a, b) = (b, a % b);
        return a;
    }

    public static int Allocates(int n) => new int[n].Length + 0 * Line();

    public static int LineOfAllocates => Line() - 2;

    private static int Line([CallerLineNumber] int line = 0) => line;
}
