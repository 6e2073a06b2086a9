namespace Isokern;

/// <summary>An array or an expression: whatever <see cref="ArrayExpression"/> and <see cref="Algorithms"/> take.</summary>
public interface IArrayOperand<T> where T : unmanaged
{
    ArrayExpression<T> ToExpression();
}

/// <summary>
/// Arithmetic on whole arrays. Like a query, it reads them only when it is stored or given to an algorithm, and then runs as
/// one kernel. Shapes are matched from the last axis, and an extent of 1 stretches.
/// </summary>
public sealed unsafe partial class ArrayExpression<T> : IArrayOperand<T> where T : unmanaged
{
    // As in C#, arithmetic on narrower integers is that of ints. It is cut down only where a T is needed.
    private readonly Node? _promoted;

    internal ArrayExpression(Node node) => Node = node;

    private ArrayExpression(ArrayExpression<int> promoted) => (Node, _promoted) = (promoted.Cast<T>().Node, promoted.Node);

    internal Node Node { get; }

    private static bool IsPromoted => Reflection.NumberType<T>.Value is IK_I8 or IK_U8 or IK_I16 or IK_U16;

    public static implicit operator ArrayExpression<T>(T value) => new(Nodes.Of(value));
    public static implicit operator ArrayExpression<T>(DeviceArray<T> array) => new(Nodes.Of(array ?? throw new ArgumentNullException(nameof(array))));
    public static implicit operator DeviceArray<T>(ArrayExpression<T> expression) => expression.Evaluate();
    public static implicit operator DeviceArray2D<T>(ArrayExpression<T> expression) => expression.Evaluate<DeviceArray2D<T>>();
    public static implicit operator DeviceArray3D<T>(ArrayExpression<T> expression) => expression.Evaluate<DeviceArray3D<T>>();

    /// <summary>A new array, of the expression's rank.</summary>
    public DeviceArray<T> Evaluate()
    {
        using var evaluation = new Evaluation();
        ik_expression source = evaluation.Of(Node);
        var result = DeviceArray<T>.Zeros(Evaluation.ExtentsOf(source));
        evaluation.Store(source, result);
        return result;
    }

    public T[] ToArray()
    {
        using DeviceArray<T> result = Evaluate();
        return result.ToArray();
    }

    /// <summary>Converts numbers. A float that is out of an integer's range saturates.</summary>
    public ArrayExpression<TResult> Cast<TResult>() where TResult : unmanaged
    {
        Node numbers = UncutNumbers();
        return new(Nodes.Apply("convert", ArrayExpression<TResult>.RequireNumbers(), [numbers]));
    }

    ArrayExpression<T> IArrayOperand<T>.ToExpression() => this;

    // For a conversion or an index, neither of which may wrap first. It refuses a struct.
    internal Node UncutNumbers()
    {
        RequireNumbers();
        return _promoted ?? Node;
    }

    private TArray Evaluate<TArray>() where TArray : DeviceArray<T> =>
        Evaluate() is var result && result is TArray wanted ? wanted : throw new InvalidCastException($"the expression has rank {result.Rank}");
}

/// <summary>The steps of an expression that are no operators. What a function has captured becomes part of its code.</summary>
public static class ArrayExpression
{
    // An interface can have no ==, so there `x == y` would convert to a condition that is the same for every element.
    internal const string OneBool = "this condition is one bool; on an IArrayOperand, == and != compare references, so write x.EqualTo(y)";

    /// <summary>0, 1, 2 and so on.</summary>
    public static ArrayExpression<long> Range(long count) => new(Nodes.Indices(count >= 0 ? count : throw new ArgumentOutOfRangeException(nameof(count))));

    public static ArrayExpression<TResult> Map<T, TResult>(this IArrayOperand<T> source, Func<T, TResult> function)
        where T : unmanaged where TResult : unmanaged => new(Nodes.Map<TResult>(function, [NodeOf(source)]));

    public static ArrayExpression<TResult> Zip<T1, T2, TResult>(this IArrayOperand<T1> first, IArrayOperand<T2> second, Func<T1, T2, TResult> function)
        where T1 : unmanaged where T2 : unmanaged where TResult : unmanaged => new(Nodes.Map<TResult>(function, [NodeOf(first), NodeOf(second)]));

    public static ArrayExpression<TResult> Zip<T1, T2, T3, TResult>(this IArrayOperand<T1> first, IArrayOperand<T2> second, IArrayOperand<T3> third, Func<T1, T2, T3, TResult> function)
        where T1 : unmanaged where T2 : unmanaged where T3 : unmanaged where TResult : unmanaged =>
        new(Nodes.Map<TResult>(function, [NodeOf(first), NodeOf(second), NodeOf(third)]));

    public static ArrayExpression<bool> EqualTo<T>(this IArrayOperand<T> source, ArrayExpression<T> other) where T : unmanaged =>
        ArrayExpression<T>.Apply<bool>("eq", source.ToExpression(), other);

    /// <summary>The source's element where the condition holds, and the other's elsewhere.</summary>
    public static ArrayExpression<T> When<T>(this IArrayOperand<T> source, ArrayExpression<bool> condition, ArrayExpression<T> otherwise) where T : unmanaged =>
        Reflection.NumberType<T>.Value == IK_VOID
            ? condition.Zip(source, otherwise, static (holds, a, b) => holds ? a : b)
            : new(Nodes.Apply("select", Reflection.NumberType<T>.Value, [condition.Node, NodeOf(source), otherwise.Node]));

    [Obsolete(OneBool, error: true)]
    public static ArrayExpression<T> When<T>(this IArrayOperand<T> source, bool condition, ArrayExpression<T> otherwise) where T : unmanaged => throw new ArgumentException(OneBool);

    /// <summary>The elements at those places, counted in memory order, in the shape of the indices.</summary>
    public static ArrayExpression<T> Gather<T, TIndex>(this IArrayOperand<T> source, IArrayOperand<TIndex> indices) where T : unmanaged where TIndex : unmanaged =>
        new(Nodes.Gather(NodeOf(source), indices.ToExpression().UncutNumbers()));

    private static Node NodeOf<T>(IArrayOperand<T> operand) where T : unmanaged => operand.ToExpression().Node;
}
