namespace Cudafy;

/// <summary>A size or a place. The sizes that are left out are 1.</summary>
public readonly struct dim3
{
    public dim3(int x) : this(x, 1, 1) { }

    public dim3(int x, int y) : this(x, y, 1) { }

    public dim3(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

    public dim3(long x, long y, long z) : this(checked((int)x), checked((int)y), checked((int)z)) { }

    internal dim3(Dim3 other) : this(other.X, other.Y, other.Z) { }

    public int x { get; }
    public int y { get; }
    public int z { get; }

    public static implicit operator dim3(int dimX) => new(dimX);

    public override string ToString() => $"({x}, {y}, {z})";

    internal int Along(int axis, int beyond) => axis == 0 ? x : axis == 1 ? y : axis == 2 ? z : beyond;
}
