using System.Globalization;
using Isokern.Reflection;
using static Isokern.Interop.ik_summary;

namespace Isokern;

/// <summary>Each leaves its input unchanged, fuses with the expression that feeds it, and gives the same bits on every device.</summary>
public static unsafe class Algorithms
{
    private const int AllAxes = -1;
    private static readonly byte[] s_add = Utf8.Of("add");

    /// <summary>A struct is summed with its own `+`, or else field by field if those are all public.</summary>
    public static T Sum<T>(this IArrayOperand<T> source) where T : unmanaged => NumberType<T>.Value switch
    {
        IK_VOID => Only(SumAlong(source, AllAxes)),
        IK_F32 or IK_F64 or IK_I64 or IK_U64 => Summarise<T, T>(source, IK_SUM),
        _ => (T)Convert.ChangeType(WideSum(source), typeof(T), CultureInfo.InvariantCulture),
    };

    public static long Sum(this IArrayOperand<int> source) => WideSum(source);

    public static long Sum(this IArrayOperand<short> source) => WideSum(source);

    public static long Sum(this IArrayOperand<sbyte> source) => WideSum(source);

    public static long Sum(this IArrayOperand<uint> source) => WideSum(source);

    public static long Sum(this IArrayOperand<ushort> source) => WideSum(source);

    public static long Sum(this IArrayOperand<byte> source) => WideSum(source);

    public static long Sum(this IArrayOperand<bool> source) => WideSum(source);

    /// <summary>The sums along one axis. Those of narrow integers are `long`s, except in generic code, where they wrap.</summary>
    public static DeviceArray<T> Sum<T>(this IArrayOperand<T> source, int axis) where T : unmanaged => SumAlong(source, Axis(axis));

    public static DeviceArray<long> Sum(this IArrayOperand<int> source, int axis) => source.ToExpression().Cast<long>().Sum(axis);

    public static DeviceArray<long> Sum(this IArrayOperand<short> source, int axis) => source.ToExpression().Cast<long>().Sum(axis);

    public static DeviceArray<long> Sum(this IArrayOperand<sbyte> source, int axis) => source.ToExpression().Cast<long>().Sum(axis);

    public static DeviceArray<long> Sum(this IArrayOperand<uint> source, int axis) => source.ToExpression().Cast<long>().Sum(axis);

    public static DeviceArray<long> Sum(this IArrayOperand<ushort> source, int axis) => source.ToExpression().Cast<long>().Sum(axis);

    public static DeviceArray<long> Sum(this IArrayOperand<byte> source, int axis) => source.ToExpression().Cast<long>().Sum(axis);

    public static DeviceArray<long> Sum(this IArrayOperand<bool> source, int axis) => source.ToExpression().Cast<long>().Sum(axis);

    /// <summary>How many are true.</summary>
    public static long Count(this IArrayOperand<bool> source) => WideSum(source);

    public static bool Any(this IArrayOperand<bool> source) => source.Count() != 0;

    public static bool All(this IArrayOperand<bool> source) => !(!source.ToExpression()).Any();

    /// <summary>NaNs are ignored, unless there is nothing else.</summary>
    public static T Min<T>(this IArrayOperand<T> source) where T : unmanaged => Summarise<T, T>(source, IK_MINIMUM);

    /// <inheritdoc cref="Min"/>
    public static T Max<T>(this IArrayOperand<T> source) where T : unmanaged => Summarise<T, T>(source, IK_MAXIMUM);

    /// <summary>The first such place, in memory order.</summary>
    public static long IndexOfMin<T>(this IArrayOperand<T> source) where T : unmanaged => Summarise<T, long>(source, IK_ARGMIN);

    /// <inheritdoc cref="IndexOfMin"/>
    public static long IndexOfMax<T>(this IArrayOperand<T> source) where T : unmanaged => Summarise<T, long>(source, IK_ARGMAX);

    public static double Average<T>(this IArrayOperand<T> source) where T : unmanaged => Statistic(source, IK_MEAN);

    /// <summary>It divides by one less than the count.</summary>
    public static double Variance<T>(this IArrayOperand<T> source) where T : unmanaged => Statistic(source, IK_VARIANCE);

    /// <summary>The function must be associative and commutative. The initial value is used once.</summary>
    public static T Reduce<T>(this IArrayOperand<T> source, T initial, Func<T, T, T> combine) where T : unmanaged =>
        Only(ReduceAlong(source, AllAxes, &initial, ElementFunctions.Of(combine)));

    /// <summary>The same, along one axis.</summary>
    public static DeviceArray<T> Reduce<T>(this IArrayOperand<T> source, int axis, T initial, Func<T, T, T> combine) where T : unmanaged =>
        ReduceAlong(source, Axis(axis), &initial, ElementFunctions.Of(combine));

    /// <summary>Running totals, each with its own element. The function must be associative, and is addition by default.</summary>
    public static DeviceArray<T> InclusiveScan<T>(this IArrayOperand<T> source, Func<T, T, T>? combine = null) where T : unmanaged => Scan(source, null, combine);

    /// <summary>Running totals of the initial value and the elements before each.</summary>
    public static DeviceArray<T> ExclusiveScan<T>(this IArrayOperand<T> source, T initial = default, Func<T, T, T>? combine = null) where T : unmanaged =>
        Scan(source, &initial, combine);

    /// <summary>Stable. NaNs come last in both orders.</summary>
    public static DeviceArray<T> Sort<T>(this IArrayOperand<T> source, bool descending = false) where T : unmanaged => Sort<T, T>(source, null, null, descending).Keys;

    /// <summary>Stable, for any elements, and several times slower. The comparison must be a strict weak order.</summary>
    public static DeviceArray<T> Sort<T>(this IArrayOperand<T> source, Func<T, T, bool> isLess) where T : unmanaged =>
        Sort<T, T>(source, null, ElementFunctions.Of(isLess), false).Keys;

    /// <summary>Both, in the order of the keys.</summary>
    public static (DeviceArray<TKey> Keys, DeviceArray<TValue> Values) SortWith<TKey, TValue>(this IArrayOperand<TKey> keys, IArrayOperand<TValue> values, bool descending = false)
        where TKey : unmanaged where TValue : unmanaged => Sort(keys, values, null, descending)!;

    /// <summary>The elements for which the condition holds, in order.</summary>
    public static DeviceArray<T> Where<T>(this IArrayOperand<T> source, ArrayExpression<bool> condition) where T : unmanaged
    {
        using var evaluation = new Evaluation();
        ik_array result;
        ulong length;
        Native.Raw.ik_compact(evaluation.Of(source), evaluation.Of(condition), null, &result, &length).Check();
        return DeviceArray<T>.Adopt(result, [(long)length]);
    }

    [Obsolete(ArrayExpression.OneBool, error: true)]
    public static DeviceArray<T> Where<T>(this IArrayOperand<T> source, bool condition) where T : unmanaged => throw new ArgumentException(ArrayExpression.OneBool);

    /// <summary>Stores each value at its index. Of equal indices the last wins, and a bad one leaves the target unchanged.</summary>
    public static void Scatter<T, TIndex>(this DeviceArray<T> target, IArrayOperand<TIndex> indices, ArrayExpression<T> values) where T : unmanaged where TIndex : unmanaged
    {
        using var evaluation = new Evaluation();
        using Lease array = target.Handle.Borrow();
        Native.Raw.ik_scatter(array, evaluation.Of(indices.ToExpression().UncutNumbers()), evaluation.Of(values), null).Check();
    }

    /// <summary>Counts the numbers in each of that many equal parts of [low, high).</summary>
    public static DeviceArray<long> Histogram<T>(this IArrayOperand<T> source, int bins, double low, double high) where T : unmanaged
    {
        using var evaluation = new Evaluation();
        ik_array counts;
        Native.Raw.ik_histogram(evaluation.OfNumbers(source), bins >= 0 ? (ulong)bins : throw new ArgumentOutOfRangeException(nameof(bins)), low, high, null, &counts).Check();
        return DeviceArray<long>.Adopt(counts, [bins]);
    }

    /// <summary>The product of two matrices, or of a matrix and a vector in either order.</summary>
    public static DeviceArray<T> MatMul<T>(this IArrayOperand<T> left, IArrayOperand<T> right) where T : unmanaged
    {
        using var evaluation = new Evaluation();
        (ik_expression a, ik_expression b) = (evaluation.OfNumbers(left), evaluation.OfNumbers(right));
        ik_array product;
        Native.Raw.ik_matmul(a, b, null, &product).Check();
        return DeviceArray<T>.Adopt(product, [.. Evaluation.ExtentsOf(a)[..^1], .. Evaluation.ExtentsOf(b)[1..]]);
    }

    private static int Axis(int axis) => axis >= 0 ? axis : throw new ArgumentOutOfRangeException(nameof(axis));

    private static T Only<T>(DeviceArray<T> array) where T : unmanaged
    {
        using (array) return array.Get(0);
    }

    private static long WideSum<T>(IArrayOperand<T> source) where T : unmanaged => Summarise<long, long>(source.ToExpression().Cast<long>(), IK_SUM);

    private static DeviceArray<T> SumAlong<T>(IArrayOperand<T> source, int axis) where T : unmanaged
    {
        T zero = default;
        if (Addition<T>() is not { } add) return ReduceAlong(source, axis, &zero, null);
        // A struct's default need not be its zero, so it stands only for an empty sum.
        bool isEmpty;
        using (var evaluation = new Evaluation()) isEmpty = Evaluation.ExtentsOf(evaluation.Of(source)).Contains(0);
        return ReduceAlong(source, axis, isEmpty ? &zero : null, ElementFunctions.Of(add));
    }

    // Null if the library's own will do, which adds field by field.
    private static Func<T, T, T>? Addition<T>() where T : unmanaged =>
        NumberType<T>.Value != IK_VOID ? null
        : ArrayExpression<T>.FindOperator<Func<T, T, T>>("op_Addition", typeof(T), typeof(T))
        ?? (HasOnlyPublicNumbers(typeof(T)) ? null : throw new NotSupportedException($"{Names.Of(typeof(T))} has no op_Addition; use Reduce, or give a function"));

    private static bool HasOnlyPublicNumbers(Type type) => !Layout.Of(type).IsStruct || Layout.Of(type).Fields.All(field =>
        (field.IsPublic || field.Name.EndsWith("k__BackingField", StringComparison.Ordinal)) && HasOnlyPublicNumbers(field.FieldType));

    private static double Statistic<T>(IArrayOperand<T> source, ik_summary summary) where T : unmanaged =>
        ArrayExpression<T>.RequireNumbers() == IK_F32 ? Summarise<T, float>(source, summary) : Summarise<T, double>(source, summary);

    private static TResult Summarise<T, TResult>(IArrayOperand<T> source, ik_summary summary) where T : unmanaged where TResult : unmanaged
    {
        using var evaluation = new Evaluation();
        ik_array result;
        Native.Raw.ik_summarise(evaluation.OfNumbers(source), AllAxes, summary, null, &result).Check();
        return Only(DeviceArray<TResult>.Adopt(result, []));
    }

    private static ik_operator Operator(byte* add, ik_module function) => new() { operation = function.IsNull ? add : null, function = function };

    private static DeviceArray<T> ReduceAlong<T>(IArrayOperand<T> source, int axis, T* initial, IrModuleHandle? function) where T : unmanaged
    {
        using var evaluation = new Evaluation();
        using Lease code = function?.Borrow() ?? default;
        ik_expression input = evaluation.Of(source);
        ik_array result;
        fixed (byte* add = s_add)
        {
            ik_operator combine = Operator(add, code);
            Native.Raw.ik_reduce(input, axis, &combine, initial, null, &result).Check();
        }
        return DeviceArray<T>.Adopt(result, [.. Evaluation.ExtentsOf(input).Where((_, i) => i != axis && axis != AllAxes)]);
    }

    private static DeviceArray<T> Scan<T>(IArrayOperand<T> source, T* initial, Func<T, T, T>? function) where T : unmanaged
    {
        using var evaluation = new Evaluation();
        function ??= Addition<T>();
        using Lease code = function is null ? default : ElementFunctions.Of(function).Borrow();
        ik_expression input = evaluation.Of(source);
        ik_array result;
        fixed (byte* add = s_add)
        {
            ik_operator combine = Operator(add, code);
            Native.Raw.ik_scan(input, &combine, initial, null, &result).Check();
        }
        return DeviceArray<T>.Adopt(result, Evaluation.ExtentsOf(input));
    }

    private static (DeviceArray<TKey> Keys, DeviceArray<TValue>? Values) Sort<TKey, TValue>(IArrayOperand<TKey> keys, IArrayOperand<TValue>? values, IrModuleHandle? isLess, bool descending)
        where TKey : unmanaged where TValue : unmanaged
    {
        using var evaluation = new Evaluation();
        using Lease code = isLess?.Borrow() ?? default;
        ik_expression input = isLess is null ? evaluation.OfNumbers(keys) : evaluation.Of(keys);
        ik_array sortedKeys, sortedValues = default;
        Native.Raw.ik_sort(input, values is null ? default : evaluation.Of(values), code, descending ? 1 : 0, null, &sortedKeys, values is null ? null : &sortedValues).Check();
        long[] extents = Evaluation.ExtentsOf(input);
        return (DeviceArray<TKey>.Adopt(sortedKeys, extents), values is null ? null : DeviceArray<TValue>.Adopt(sortedValues, extents));
    }
}
