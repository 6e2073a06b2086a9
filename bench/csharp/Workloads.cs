using System.Numerics;

namespace Isokern.Bench;

/// <summary>The kernels of twins.cpp, as a C# programmer would write them. Each takes the side of a square of items.</summary>
internal static class Workloads
{
    public static readonly (string Name, Func<int, Workload> Make)[] All =
    [
        ("triad", Triad),
        ("black_scholes", BlackScholes),
        ("mandelbrot", Mandelbrot),
        ("stencil", Stencil),
        ("nbody", NBody),
        ("matrix_product", MatrixProduct),
        ("histogram", Histogram),
        ("gather", Gather),
    ];

    private static readonly DeviceRandom s_random = new(1);

    private static KernelLaunch View(this KernelLaunch launch, DeviceArray array) => launch.PassWithExtents(array, array.Rank);

    private static DeviceArray2D<float> Square(int side)
    {
        using DeviceArray<float> flat = s_random.Uniform<float>(side * side);
        return flat.Reshape(side, side);
    }

    private static Workload Triad(int side)
    {
        int n = side * side;
        float scale = 0.7f;
        DeviceArray<float> a = new(n), b = s_random.Uniform<float>(n), c = s_random.Uniform<float>(n);
        return new(() => Compute.For(n, i => a[i] = b[i] + scale * c[i]), twin => twin.Over(n).View(a).View(b).View(c).Pass(scale).Launch(), Workload.HashOf(a), [a, b, c]);
    }

    private static float NormalCdf(float d)
    {
        float t = 1 / (1 + 0.2316419f * MathF.Abs(d));
        float density = 0.3989422804014327f * MathF.Exp(-0.5f * d * d);
        float tail = density * (t * (0.319381530f + t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f)))));
        return d > 0 ? 1 - tail : tail;
    }

    private static (float Call, float Put) Price(float spot, float strike, float years, float rate, float volatility)
    {
        float deviation = volatility * MathF.Sqrt(years);
        float d1 = (MathF.Log(spot / strike) + (rate + 0.5f * volatility * volatility) * years) / deviation;
        float n1 = NormalCdf(d1), n2 = NormalCdf(d1 - deviation), discounted = strike * MathF.Exp(-rate * years);
        return (spot * n1 - discounted * n2, discounted * (1 - n2) - spot * (1 - n1));
    }

    private static Workload BlackScholes(int side)
    {
        int n = side * side;
        float rate = 0.02f, volatility = 0.3f;
        DeviceArray<float> spots = s_random.Uniform<float>(n, 20, 200), strikes = s_random.Uniform<float>(n, 20, 200), terms = s_random.Uniform<float>(n, 1, 10);
        DeviceArray<float> calls = new(n), puts = new(n);
        float[] hostSpots = spots.ToArray(), hostStrikes = strikes.ToArray(), hostTerms = terms.ToArray(), hostCalls = new float[n], hostPuts = new float[n];
        // In long runs, which is the fastest way to use it.
        void OnHost() => Parallel.For(0, side, row =>
        {
            for (int i = row * side; i < (row + 1) * side; i++) (hostCalls[i], hostPuts[i]) = Price(hostSpots[i], hostStrikes[i], hostTerms[i], rate, volatility);
        });
        void Check()
        {
            if (!calls.ToArray().Zip(hostCalls).All(pair => Math.Abs(pair.First - pair.Second) < 1e-3)) throw new InvalidOperationException("Parallel.For gives other prices");
        }
        return new(
            () => Compute.For(n, i => (calls[i], puts[i]) = Price(spots[i], strikes[i], terms[i], rate, volatility)),
            twin => twin.Over(n).View(spots).View(strikes).View(terms).Pass(rate).Pass(volatility).View(calls).View(puts).Launch(),
            () => Workload.HashOf(calls)() ^ Workload.HashOf(puts)(), [spots, strikes, terms, calls, puts])
        { OnHost = (OnHost, Check) };
    }

    private static Workload Mandelbrot(int side)
    {
        var image = new DeviceArray2D<int>(side, side);
        float left = -2, top = -1.25f, pixel = 2.5f / side;
        int limit = 256;
        void Draw(int row, int column)
        {
            float cx = left + column * pixel, cy = top + row * pixel, x = 0, y = 0;
            int steps = 0;
            for (; steps < limit && !(x * x + y * y > 4); steps++) (x, y) = (x * x - y * y + cx, 2 * x * y + cy);
            image[row, column] = steps;
        }
        return new(() => Compute.For(side, side, Draw), twin => twin.Over(new Grid(side, side)).View(image).Pass(left).Pass(top).Pass(pixel).Pass(limit).Launch(),
            Workload.HashOf(image), [image]);
    }

    private static Workload Stencil(int side)
    {
        DeviceArray2D<float> heat = Square(side), next = new(side, side);
        void Diffuse(int y, int x)
        {
            if (y > 0 && y < heat.Rows - 1 && x > 0 && x < heat.Columns - 1)
                next[y, x] = 0.6f * heat[y, x] + 0.1f * (heat[y - 1, x] + heat[y + 1, x] + heat[y, x - 1] + heat[y, x + 1]);
        }
        return new(() => Compute.For(side, side, Diffuse), twin => twin.Over(new Grid(side, side)).View(heat).View(next).Launch(), Workload.HashOf(next), [heat, next]);
    }

    private static Workload NBody(int side)
    {
        const int Size = 256;
        int n = Device.Current.IsGpu ? 16 * side : 2 * side;
        DeviceArray<Vector4> bodies = s_random.Uniform<float>(n).Zip(s_random.Uniform<float>(n), s_random.Uniform<float>(n), (x, y, z) => new Vector4(x, y, z, x + y));
        var pulls = new DeviceArray2D<float>(n, 3);
        void Accelerate(int i)
        {
            Vector4[] tile = Group.Shared<Vector4>(Size);
            Vector4 self = bodies[i];
            Vector3 total = default;
            for (int first = 0; first < bodies.Length; first += Size)
            {
                tile[Group.LocalIndex.X] = bodies[first + Group.LocalIndex.X];
                Group.Barrier();
                foreach (Vector4 other in tile)
                {
                    var d = new Vector3(other.X - self.X, other.Y - self.Y, other.Z - self.Z);
                    float inverse = 1 / MathF.Sqrt(0.01f + d.X * d.X + d.Y * d.Y + d.Z * d.Z);
                    total += d * (other.W * inverse * inverse * inverse);
                }
                Group.Barrier();
            }
            (pulls[i, 0], pulls[i, 1], pulls[i, 2]) = (total.X, total.Y, total.Z);
        }
        Grid grid = new Grid(n).InGroupsOf(Size);
        return new(() => Compute.For(grid, Accelerate), twin => twin.Over(grid).View(bodies).View(pulls).Launch(), Workload.HashOf(pulls), [bodies, pulls]);
    }

    private static Workload MatrixProduct(int side)
    {
        const int Tile = 16;
        side /= Device.Current.IsGpu ? 4 : 8;
        DeviceArray2D<float> a = Square(side), b = Square(side), c = new(side, side);
        void Multiply(int row, int column)
        {
            float[,] aTile = Group.Shared<float>(Tile, Tile), bTile = Group.Shared<float>(Tile, Tile);
            var (x, y, _) = Group.LocalIndex;
            float sum = 0;
            for (int first = 0; first < a.Columns; first += Tile)
            {
                aTile[y, x] = a[row, first + x];
                bTile[y, x] = b[first + y, column];
                Group.Barrier();
                for (int k = 0; k < Tile; k++) sum += aTile[y, k] * bTile[k, x];
                Group.Barrier();
            }
            c[row, column] = sum;
        }
        Grid grid = new Grid(side, side).InGroupsOf(Tile, Tile);
        return new(() => Compute.For(grid, Multiply), twin => twin.Over(grid).View(a).View(b).View(c).Launch(), Workload.HashOf(c), [a, b, c]);
    }

    private static Workload Histogram(int side)
    {
        const int Bins = 256, BytesPerItem = 64;
        using DeviceArray<int> draws = s_random.Integers(side * side, 0, Bins);
        DeviceArray<byte> bytes = draws.Cast<byte>();
        var totals = new DeviceArray<int>(Bins);
        void Count(int _)
        {
            int[] counts = Group.Shared<int>(Bins);
            int local = Group.LocalIndex.X, first = Group.Index.X * Bins * BytesPerItem + local;
            counts[local] = 0;
            Group.Barrier();
            for (int k = 0; k < BytesPerItem; k++) Interlocked.Increment(ref counts[bytes[first + k * Bins]]);
            Group.Barrier();
            Interlocked.Add(ref totals[local], counts[local]);
        }
        Grid grid = new Grid(side * side / BytesPerItem).InGroupsOf(Bins);
        return new(() => Compute.For(grid, Count), twin => twin.Over(grid).View(bytes).View(totals).Launch(), Workload.HashOf(totals), [bytes, totals]);
    }

    private static Workload Gather(int side)
    {
        int n = side * side;
        DeviceArray<int> places = s_random.Integers(n, 0, 4096);
        DeviceArray<float> table = s_random.Uniform<float>(4096), found = new(n);
        return new(() => Compute.For(n, i => found[i] = table[places[i]]), twin => twin.Over(n).View(places).View(table).View(found).Launch(),
            Workload.HashOf(found), [places, table, found]);
    }
}
