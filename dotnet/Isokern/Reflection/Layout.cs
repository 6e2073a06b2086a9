using System.Collections.Concurrent;
using System.Reflection;
using System.Reflection.Emit;

namespace Isokern.Reflection;

/// <summary>A number within a value, or a reference if its type is IK_PTR.</summary>
internal readonly record struct Leaf(int Offset, ik_type Type)
{
    public int Size => Type.Size();
    public bool IsReference => Type == IK_PTR;
}

/// <summary>
/// A type, flattened. Plain data lies as this runtime lays it out. A type with references never reaches a device's
/// memory, so its offsets are made up.
/// </summary>
internal sealed class Layout
{
    private const BindingFlags InstanceFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    private static readonly ConcurrentDictionary<Type, Layout> s_known = new();
    private readonly Dictionary<int, int> _offsetsByToken = [];

    private Layout(Type type)
    {
        Type = type;
        ik_type number = NumberTypes.Of(type);
        IsStruct = type.IsValueType && number == IK_VOID;
        if (!IsStruct)
        {
            Leaves = [new Leaf(0, number == IK_VOID ? IK_PTR : number)];
            Size = Leaves[0].Size;
        }
        else if (IsSpan(type))
        {
            (Leaves, Size) = ([new Leaf(0, IK_PTR), new Leaf(8, IK_I32)], 16);
        }
        else
        {
            Fields = [.. type.GetFields(InstanceFields).OrderBy(field => field.MetadataToken)];
            (Leaves, Size) = Fields.Any(field => Of(field.FieldType).HasReferences) ? MakeUp() : Measure();
        }
        HasReferences = Leaves.Any(leaf => leaf.IsReference);
        int widest = Leaves.Select(leaf => leaf.Size).DefaultIfEmpty(1).Max();
        IsPacked = Size % widest != 0 || Leaves.Any(leaf => leaf.Offset % leaf.Size != 0)
            || (type.StructLayoutAttribute is { Pack: > 0 } declared && IsStruct && declared.Pack < widest);
        Alignment = IsPacked ? 1 : widest;
    }

    public Type Type { get; }
    public FieldInfo[] Fields { get; } = [];
    public Leaf[] Leaves { get; }
    public int Size { get; }
    public int Alignment { get; }
    public bool IsStruct { get; }
    public bool HasReferences { get; }
    /// <summary>Whether a number in it may lie at an address that is no multiple of its size.</summary>
    public bool IsPacked { get; }
    /// <summary>What the IR calls an element of this type.</summary>
    public ik_type ElementType => IsStruct ? IK_VOID : Leaves[0].Type == IK_BOOL ? IK_U8 : Leaves[0].Type;

    public static Layout Of(Type type) => s_known.GetOrAdd(type, static type => new Layout(type));

    public static bool IsSpan(Type type) =>
        type.IsGenericType && type.GetGenericTypeDefinition() is var open && (open == typeof(Span<>) || open == typeof(ReadOnlySpan<>));

    public int OffsetOf(FieldInfo field) =>
        _offsetsByToken.TryGetValue(field.MetadataToken, out int offset) ? offset : throw new Import.Refusal($"the insides of {Names.Of(Type)}");

    /// <summary>The bytes of a boxed value of plain data.</summary>
    public byte[] BytesOf(object? value) =>
        (byte[])typeof(Layout).GetMethod(nameof(Unbox), BindingFlags.Static | BindingFlags.NonPublic)!.MakeGenericMethod(Type).Invoke(null, [value])!;

    private static byte[] Unbox<T>(T value)
    {
#pragma warning disable CS8500 // The caller has seen that T holds no references. No constraint admits Nullable<T>.
        unsafe { return new ReadOnlySpan<byte>(&value, sizeof(T)).ToArray(); }
#pragma warning restore CS8500
    }

    private (Leaf[], int) MakeUp()
    {
        int size = 0;
        foreach (FieldInfo field in Fields)
        {
            _offsetsByToken[field.MetadataToken] = size;
            size += (Of(field.FieldType).Size + 7) & ~7;
        }
        return ([.. LeavesOfFields()], size);
    }

    private (Leaf[], int) Measure()
    {
        int[] measured = AskRuntime();
        int size = measured[^1];
        for (int i = 0; i < Fields.Length; i++) _offsetsByToken[Fields[i].MetadataToken] = measured[i];
        Leaf[] leaves = [.. LeavesOfFields().OrderBy(leaf => leaf.Offset)];

        // A fixed buffer or an inline array declares only its first element.
        if (Fields is [var first] && measured[0] == 0 && Of(first.FieldType).Size is var stride && size % stride == 0)
            return ([.. Enumerable.Range(0, size / stride).SelectMany(i => leaves.Select(leaf => leaf with { Offset = leaf.Offset + i * stride }))], size);
        if (!leaves.Skip(1).Where((leaf, i) => leaf.Offset < leaves[i].Offset + leaves[i].Size).Any()) return (leaves, size);

        // A union is whole words, which each of its fields reads in its own way.
        int word = Math.Min(leaves.Max(leaf => leaf.Size), size & -size);
        return ([.. Enumerable.Range(0, size / word).Select(i => new Leaf(i * word, NumberTypes.Unsigned(word)))], size);
    }

    private IEnumerable<Leaf> LeavesOfFields() =>
        Fields.SelectMany(field => Of(field.FieldType).Leaves.Select(leaf => leaf with { Offset = leaf.Offset + OffsetOf(field) }));

    // Each field's offset, and then the size. Marshal would give those of another layout, where a bool has four bytes.
    private int[] AskRuntime()
    {
        var method = new DynamicMethod("Measure", null, [typeof(int[])], typeof(Layout).Module, skipVisibility: true);
        ILGenerator code = method.GetILGenerator();
        LocalBuilder value = code.DeclareLocal(Type);
        for (int i = 0; i <= Fields.Length; i++)
        {
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(OpCodes.Ldc_I4, i);
            if (i == Fields.Length)
            {
                code.Emit(OpCodes.Sizeof, Type);
            }
            else
            {
                code.Emit(OpCodes.Ldloca, value);
                code.Emit(OpCodes.Ldflda, Fields[i]);
                code.Emit(OpCodes.Ldloca, value);
                code.Emit(OpCodes.Sub);
            }
            code.Emit(OpCodes.Conv_I4);
            code.Emit(OpCodes.Stelem_I4);
        }
        code.Emit(OpCodes.Ret);
        int[] measured = new int[Fields.Length + 1];
        ((Action<int[]>)method.CreateDelegate(typeof(Action<int[]>)))(measured);
        return measured;
    }
}
