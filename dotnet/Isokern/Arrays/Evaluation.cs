namespace Isokern;

/// <summary>
/// The library's expressions, for the length of one call. They keep their arrays' old contents, so any that waited for
/// the collector would cost a copy at the next write.
/// </summary>
internal sealed unsafe class Evaluation : IDisposable
{
    private readonly DeviceQueue.Choice _queue = new();
    private readonly Dictionary<Node, ik_expression> _made = [];

    public static void Store(Node source, DeviceArray target)
    {
        using var evaluation = new Evaluation();
        evaluation.Store(evaluation.Of(source), target);
    }

    public static ik_shape ShapeOf(long[] extents)
    {
        var shape = new ik_shape { rank = (uint)extents.Length };
        for (int axis = 0; axis < extents.Length; axis++) shape.extents[axis] = (ulong)extents[axis];
        return shape;
    }

    public static long[] ExtentsOf(ik_expression expression)
    {
        ik_shape shape;
        Native.Raw.ik_expression_shape(expression, &shape).Check();
        return new ReadOnlySpan<long>(shape.extents, (int)shape.rank).ToArray();
    }

    public ik_expression Of<T>(IArrayOperand<T> operand) where T : unmanaged => Of(operand.ToExpression().Node);

    /// <summary>The library would take a struct, such as a Half or a decimal, for the numbers in its fields.</summary>
    public ik_expression OfNumbers<T>(IArrayOperand<T> operand) where T : unmanaged
    {
        ArrayExpression<T>.RequireNumbers();
        return Of(operand);
    }

    // With a stack of its own, since a loop can build an expression of any depth.
    public ik_expression Of(Node root)
    {
        for (Stack<Node> pending = new([root]); pending.TryPeek(out Node? node);)
        {
            if (Array.Find(node.Operands, operand => !_made.ContainsKey(operand)) is Node missing)
            {
                pending.Push(missing);
            }
            else if (!_made.ContainsKey(pending.Pop()))
            {
                node.Make(Array.ConvertAll(node.Operands, operand => _made[operand]), out ik_expression made).Check();
                _made[node] = made;
            }
        }
        return _made[root];
    }

    /// <summary>Nothing else may be made after this.</summary>
    public void Store(ik_expression source, DeviceArray target)
    {
        using Lease lease = target.Handle.Borrow();
        (ik_array array, ik_shape shape) = (lease, ShapeOf(target.Extents));
        ik_expression last;
        Native.Raw.ik_expression_copy(source, &last).Check();
        ReleaseAll();
        Native.Raw.ik_expression_store(&last, &array, 1, &shape, null).Check();
    }

    public void Dispose()
    {
        ReleaseAll();
        _queue.Dispose();
    }

    private void ReleaseAll()
    {
        foreach (ik_expression expression in _made.Values) Native.Raw.ik_expression_release(expression);
        _made.Clear();
    }
}
