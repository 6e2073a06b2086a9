namespace Cudafy;

/// <summary>Mathematics in single precision, for kernels and for the host.</summary>
public static class GMath
{
    public const float PI = MathF.PI, E = MathF.E;

    public static float Abs(float value) => MathF.Abs(value);

    public static float Sqrt(float value) => MathF.Sqrt(value);

    public static float Exp(float value) => MathF.Exp(value);

    public static float Log(float value) => MathF.Log(value);

    public static float Log10(float value) => MathF.Log10(value);

    public static float Sin(float value) => MathF.Sin(value);

    public static float Cos(float value) => MathF.Cos(value);

    public static float Tan(float value) => MathF.Tan(value);

    public static float Asin(float value) => MathF.Asin(value);

    public static float Acos(float value) => MathF.Acos(value);

    public static float Atan(float value) => MathF.Atan(value);

    public static float Sinh(float value) => MathF.Sinh(value);

    public static float Cosh(float value) => MathF.Cosh(value);

    public static float Tanh(float value) => MathF.Tanh(value);

    public static float Floor(float value) => MathF.Floor(value);

    public static float Ceiling(float value) => MathF.Ceiling(value);

    public static float Truncate(float value) => MathF.Truncate(value);

    /// <summary>A half goes to the even neighbour.</summary>
    public static float Round(float value) => MathF.Round(value);

    public static float Atan2(float y, float x) => MathF.Atan2(y, x);

    public static float Pow(float x, float y) => MathF.Pow(x, y);

    public static float Min(float x, float y) => MathF.Min(x, y);

    public static float Max(float x, float y) => MathF.Max(x, y);
}
