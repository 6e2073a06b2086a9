using Isokern.Reflection;

namespace Isokern;

/// <summary>One step of an expression: its operands, and how to make the library's form of it from theirs.</summary>
internal sealed class Node(Node[] operands, Node.Maker make)
{
    public delegate ik_status Maker(ik_expression[] operands, out ik_expression result);

    public Node[] Operands { get; } = operands;
    public Maker Make { get; } = make;
}

internal static unsafe class Nodes
{
    public static Node Of<T>(T value) where T : unmanaged => new([], (ik_expression[] _, out ik_expression result) =>
    {
        T copy = value;
        fixed (ik_expression* made = &result) return Native.Raw.ik_expression_of_value(&copy, Element<T>.Layout, made);
    });

    public static Node Of<T>(DeviceArray<T> array) where T : unmanaged => new([], (ik_expression[] _, out ik_expression result) =>
    {
        using Lease lease = array.Handle.Borrow();
        ik_shape shape = Evaluation.ShapeOf(array.Extents);
        fixed (ik_expression* made = &result) return Native.Raw.ik_expression_of_array(lease, Element<T>.Layout, &shape, null, made);
    });

    public static Node Indices(long count) => new([], (ik_expression[] _, out ik_expression result) =>
    {
        ik_shape shape = Evaluation.ShapeOf([count]);
        fixed (ik_expression* made = &result) return Native.Raw.ik_expression_of_indices(&shape, null, made);
    });

    public static Node Apply(string operation, ik_type type, Node[] nodes) => new(nodes, (ik_expression[] operands, out ik_expression result) =>
    {
        fixed (byte* name = Utf8.Of(operation))
        fixed (ik_expression* first = operands, made = &result)
            return Native.Raw.ik_expression_apply(name, type, first, (nuint)operands.Length, null, made);
    });

    public static Node Gather(Node source, Node indices) => new([source, indices], (ik_expression[] operands, out ik_expression result) =>
    {
        fixed (ik_expression* made = &result) return Native.Raw.ik_expression_gather(operands[0], operands[1], null, made);
    });

    public static Node Map<TResult>(Delegate function, Node[] nodes) where TResult : unmanaged
    {
        IrModuleHandle module = ElementFunctions.Of(function);
        return new(nodes, (ik_expression[] operands, out ik_expression result) =>
        {
            using Lease code = module.Borrow();
            fixed (ik_expression* first = operands, made = &result)
                return Native.Raw.ik_expression_map(code, first, (nuint)operands.Length, Element<TResult>.Layout, 1, null, made);
        });
    }
}

/// <summary>The numbers in an element, as the library takes them.</summary>
internal static unsafe class Element<T> where T : unmanaged
{
    // It lasts as long as the process.
    public static readonly ik_layout* Layout = Describe();

    private static ik_layout* Describe()
    {
        // Only a struct needs measuring, which an ahead-of-time build cannot do.
        Leaf[] leaves = NumberType<T>.Value == IK_VOID ? Reflection.Layout.Of(typeof(T)).Leaves : [new Leaf(0, NumberType<T>.Value)];
        var layout = (ik_layout*)System.Runtime.InteropServices.Marshal.AllocHGlobal(sizeof(ik_layout) + leaves.Length * sizeof(ik_field));
        *layout = new ik_layout { size = (uint)sizeof(T), field_count = (uint)leaves.Length, fields = (ik_field*)(layout + 1) };
        for (int i = 0; i < leaves.Length; i++) layout->fields[i] = new ik_field { type = leaves[i].Type, offset = (uint)leaves[i].Offset };
        return layout;
    }
}
