namespace Isokern.Import;

/// <summary>
/// Marks a number as a place or a size of the item's group, times an optional factor, so that CUDA's idioms can be turned
/// into questions about the whole grid. A kernel that asks nothing else needs no groups, and a vector can then take a whole row.
/// </summary>
internal sealed record GroupQuery(string Name, long Axis, Number? Factor = null)
{
    public static GroupQuery? Of(string operation, long[] immediates) =>
        operation is "local_index" or "group_index" or "group_size" or "group_count" ? new(operation, immediates[0]) : null;

    /// <summary>Builds any operation on two numbers.</summary>
    public static Number Apply(string operation, ik_type type, Number a, Number b)
    {
        if ((OfWholeGrid(operation, a, b) ?? OfWholeGrid(operation, b, a)) is Number whole) return whole;
        Number result = Build.Operation(operation, type, [a, b]);
        return operation == "mul" ? result with { Query = Scaled(a, b) ?? Scaled(b, a) } : result;
    }

    private static GroupQuery? Scaled(Number size, Number factor) =>
        size.Query is { Name: "group_size" or "group_count", Factor: null } query ? query with { Factor = factor } : null;

    private static Number? OfWholeGrid(string operation, Number a, Number b)
    {
        if (a.Query is not { } first || b.Query is not { Factor: null } second || first.Axis != second.Axis) return null;
        Number Ask(string name) => Build.Operation(name, IK_I64, [], first.Axis).To(a.Type);
        return (operation, first.Name, second.Name) switch
        {
            ("add", "group_size", "local_index") when first.Factor?.Query == new GroupQuery("group_index", first.Axis) => Ask("index"),
            ("mul", "group_size", "group_count") or ("mul", "group_count", "group_size") =>
                first.Factor is null ? Ask("grid_size") : Scalars.Apply("mul", first.Factor.To(a.Type), Ask("grid_size")),
            _ => null,
        };
    }
}
