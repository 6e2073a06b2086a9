namespace Cudafy.Types;

/// <summary>For kernels and for the host.</summary>
public struct ComplexF(float real, float imaginary)
{
    public float x = real, y = imaginary;

    public static ComplexF Conj(ComplexF x) => new(x.x, -x.y);

    public static ComplexF Add(ComplexF x, ComplexF y) => new(x.x + y.x, x.y + y.y);

    public static ComplexF Subtract(ComplexF x, ComplexF y) => new(x.x - y.x, x.y - y.y);

    public static ComplexF Multiply(ComplexF x, ComplexF y) => new(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x);

    public static ComplexF Divide(ComplexF x, ComplexF y)
    {
        // Scaled, so that the squares neither overflow nor vanish.
        float scale = y.LargerPart;
        ComplexF unit = y.Over(scale);
        return Multiply(x.Over(scale), Conj(unit)).Over(unit.Norm);
    }

    public static float Abs(ComplexF x)
    {
        float scale = x.LargerPart;
        return scale is 0 or float.PositiveInfinity ? scale : scale * MathF.Sqrt(x.Over(scale).Norm);
    }

    public override readonly string ToString() => $"({x}, {y}i)";

    private readonly float LargerPart => MathF.Max(MathF.Abs(x), MathF.Abs(y));
    private readonly float Norm => x * x + y * y;

    private readonly ComplexF Over(float divisor) => new(x / divisor, y / divisor);
}
