using Isokern;

internal static class Filters
{
    private const int Levels = 256;
    private static readonly int[] s_weights = [1, 4, 6, 4, 1];

    /// <summary>A picture with noise and little contrast.</summary>
    public static DeviceArray2D<byte> FaintRings(int rows, int columns)
    {
        using DeviceArray<float> noise = new DeviceRandom(seed: 1).Normal<float>(rows * columns, deviation: 4);
        var picture = new DeviceArray2D<byte>(rows, columns);
        Compute.For(rows, columns, (y, x) =>
        {
            float radius = new System.Numerics.Vector2(x - columns / 2, y - rows / 2).Length();
            picture[y, x] = (byte)(110 + 12 * MathF.Cos(radius / 9) + x / 50f + noise[y * columns + x]);
        });
        return picture;
    }

    /// <summary>A Gaussian of 5 by 5, along the rows and then down the columns. The edges repeat.</summary>
    public static DeviceArray2D<byte> Blur(DeviceArray2D<byte> picture)
    {
        (int rows, int columns) = (picture.Rows, picture.Columns);
        using var across = new DeviceArray2D<int>(rows, columns);
        Compute.For(rows, columns, (y, x) =>
        {
            int sum = 0;
            for (int k = 0; k < s_weights.Length; k++) sum += s_weights[k] * picture[y, Math.Clamp(x + k - 2, 0, columns - 1)];
            across[y, x] = sum;
        });
        var blurred = new DeviceArray2D<byte>(rows, columns);
        Compute.For(rows, columns, (y, x) =>
        {
            int sum = 0;
            for (int k = 0; k < s_weights.Length; k++) sum += s_weights[k] * across[Math.Clamp(y + k - 2, 0, rows - 1), x];
            blurred[y, x] = (byte)((sum + 128) / 256);
        });
        return blurred;
    }

    /// <summary>Each group counts its part in shared memory, and adds to the totals once.</summary>
    public static DeviceArray<int> Histogram(DeviceArray<byte> pixels)
    {
        const int Part = 64 * Levels;
        var totals = new DeviceArray<int>(Levels);
        Compute.For(Grid.Groups((pixels.Length + Part - 1) / Part, Levels), _ =>
        {
            int[] counts = Group.Shared<int>(Levels);
            int level = Group.LocalIndex.X, first = Group.Index.X * Part;
            counts[level] = 0;
            Group.Barrier();
            for (int i = first + level; i < Math.Min(first + Part, pixels.Length); i += Levels) Interlocked.Increment(ref counts[pixels[i]]);
            Group.Barrier();
            Interlocked.Add(ref totals[level], counts[level]);
        });
        return totals;
    }

    /// <summary>Gives each pixel its rank among the others as its level.</summary>
    public static void Equalise(DeviceArray<byte> pixels)
    {
        using DeviceArray<int> counts = Histogram(pixels), upTo = counts.InclusiveScan();
        long darkest = counts.Get(pixels.Min()), others = Math.Max(pixels.Length - darkest, 1);
        using var levels = new DeviceArray<byte>(Levels);
        Compute.For(Levels, level => levels[level] = (byte)(Math.Max(upTo[level] - darkest, 0) * (Levels - 1) / others));
        Compute.For(pixels.Length, i => pixels[i] = levels[pixels[i]]);
    }
}
