namespace Cudafy.Types;

/// <summary>For kernels and for the host.</summary>
public struct ComplexD(double real, double imaginary)
{
    public double x = real, y = imaginary;

    public static ComplexD Conj(ComplexD x) => new(x.x, -x.y);

    public static ComplexD Add(ComplexD x, ComplexD y) => new(x.x + y.x, x.y + y.y);

    public static ComplexD Subtract(ComplexD x, ComplexD y) => new(x.x - y.x, x.y - y.y);

    public static ComplexD Multiply(ComplexD x, ComplexD y) => new(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x);

    public static ComplexD Divide(ComplexD x, ComplexD y)
    {
        // Scaled, so that the squares neither overflow nor vanish.
        double scale = y.LargerPart;
        ComplexD unit = y.Over(scale);
        return Multiply(x.Over(scale), Conj(unit)).Over(unit.Norm);
    }

    public static double Abs(ComplexD x)
    {
        double scale = x.LargerPart;
        return scale is 0 or double.PositiveInfinity ? scale : scale * Math.Sqrt(x.Over(scale).Norm);
    }

    public override readonly string ToString() => $"({x}, {y}i)";

    private readonly double LargerPart => Math.Max(Math.Abs(x), Math.Abs(y));
    private readonly double Norm => x * x + y * y;

    private readonly ComplexD Over(double divisor) => new(x / divisor, y / divisor);
}
