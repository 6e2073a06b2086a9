namespace Isokern;

/// <summary>The work items of a launch. Sizes are in the order of the indices, of which the last varies fastest.</summary>
public unsafe struct Grid
{
    private ik_grid _grid;

    public Grid(long length) : this(stackalloc[] { length }) { }

    public Grid(long rows, long columns) : this(stackalloc[] { rows, columns }) { }

    public Grid(long layers, long rows, long columns) : this(stackalloc[] { layers, rows, columns }) { }

    private Grid(Span<long> sizes)
    {
        _grid.rank = (uint)sizes.Length;
        for (int axis = 0; axis < sizes.Length; axis++)
            _grid.size[axis] = sizes[^(axis + 1)] >= 0 ? (ulong)sizes[^(axis + 1)] : throw new ArgumentOutOfRangeException(nameof(sizes), sizes[^(axis + 1)], "a grid cannot have a negative size");
    }

    public readonly int Rank => (int)_grid.rank;

    internal readonly ik_grid Native => _grid;
    internal readonly ulong LongestSide => Math.Max(_grid.size[0], Math.Max(_grid.size[1], _grid.size[2]));

    public static implicit operator Grid(long length) => new(length);

    /// <summary>That many groups, each of that many items.</summary>
    public static Grid Groups(long count, int size) => new Grid(checked(count * size)).InGroupsOf(size);

    public static Grid Groups((long Rows, long Columns) count, (int Rows, int Columns) size) =>
        new Grid(checked(count.Rows * size.Rows), checked(count.Columns * size.Columns)).InGroupsOf(size.Rows, size.Columns);

    public static Grid Groups((long Layers, long Rows, long Columns) count, (int Layers, int Rows, int Columns) size) =>
        new Grid(checked(count.Layers * size.Layers), checked(count.Rows * size.Rows), checked(count.Columns * size.Columns)).InGroupsOf(size.Layers, size.Rows, size.Columns);

    /// <summary>Enough groups to cover the items, so some items may lie past the end.</summary>
    public readonly Grid InGroupsOf(int size) => Grouped(stackalloc[] { size });

    /// <inheritdoc cref="InGroupsOf(int)"/>
    public readonly Grid InGroupsOf(int rows, int columns) => Grouped(stackalloc[] { rows, columns });

    /// <inheritdoc cref="InGroupsOf(int)"/>
    public readonly Grid InGroupsOf(int layers, int rows, int columns) => Grouped(stackalloc[] { layers, rows, columns });

    /// <summary>How much each group gets from <see cref="Group.DynamicShared"/>.</summary>
    public readonly Grid WithSharedBytes(int bytes)
    {
        Grid grid = this;
        grid._grid.shared_bytes = bytes >= 0 ? (uint)bytes : throw new ArgumentOutOfRangeException(nameof(bytes));
        return grid;
    }

    private readonly Grid Grouped(Span<int> sizes)
    {
        if (sizes.Length != Rank) throw new ArgumentException($"a grid of rank {Rank} cannot have groups of rank {sizes.Length}");
        Grid grid = this;
        for (int axis = 0; axis < sizes.Length; axis++)
        {
            uint size = sizes[^(axis + 1)] > 0 ? (uint)sizes[^(axis + 1)] : throw new ArgumentOutOfRangeException(nameof(sizes), sizes[^(axis + 1)], "a group must have items");
            grid._grid.group[axis] = size;
            grid._grid.size[axis] = (_grid.size[axis] + size - 1) / size * size;
        }
        return grid;
    }
}
