using Isokern.Reflection;
using static Isokern.Import.Scalars;

namespace Isokern.Import;

/// <summary>Values as leaves, and in a device's memory.</summary>
internal static class Memory
{
    private const int MostUnrolledStores = 64;

    public static Value[] LeavesOf(Value value) => value is Struct whole ? whole.Leaves : [value];

    public static Value Assemble(Layout layout, IEnumerable<Value> leaves) => layout.IsStruct ? new Struct(layout, [.. leaves]) : leaves.First();

    public static Value Zero(Layout layout, Value reference) =>
        Assemble(layout, layout.Leaves.Select(leaf => leaf.IsReference ? reference : Number.Of(leaf.Type.OnStack(), 0)));

    /// <summary>What a variable of the layout holds once the value from the stack is stored in it.</summary>
    public static Value Coerce(Value value, Layout layout) => (value, layout.Leaves) switch
    {
        (Struct whole, _) => whole with { Layout = layout },
        (Number { IsConstant: true, Bits: 0 }, [{ IsReference: true }]) => Null.Instance,
        (Number, [{ IsReference: true }]) => throw new Refusal("a pointer that is made from a number"),
        (Number number, [var leaf]) => number.To(leaf.Type).OnStack(),
        (Pointer pointer, [{ IsReference: false }]) => pointer.Address.To(IK_U64).OnStack(),
        (_, [{ IsReference: false }]) => throw new Refusal("an address as a number"),
        _ => value,
    };

    /// <summary>The part of a value at an offset. Null unless each of its leaves is one of the value's.</summary>
    public static Value? Extract(Value value, Layout layout, int offset, Layout part) =>
        Match(layout, offset, part) is int[] places
            ? Assemble(part, places.Select((place, i) => Recast(LeavesOf(value)[place], layout.Leaves[place], part.Leaves[i])))
            : null;

    /// <summary>The value with that part replaced, or null likewise.</summary>
    public static Value? Insert(Value value, Layout layout, int offset, Value inserted, Layout part)
    {
        if (Match(layout, offset, part) is not int[] places) return null;
        Value[] leaves = [.. LeavesOf(value)];
        for (int i = 0; i < places.Length; i++) leaves[places[i]] = Recast(LeavesOf(inserted)[i], part.Leaves[i], layout.Leaves[places[i]]);
        return Assemble(layout, leaves);
    }

    /// <summary>The bytes of a value, from an offset, as another type.</summary>
    public static Value Reinterpret(Value value, Layout layout, int offset, Layout part)
    {
        if (Extract(value, layout, offset, part) is Value extracted) return extracted;
        Pointer copy = Allocate(layout.Size);
        Clear(copy, layout, 1);
        Store(copy, layout, value);
        return Load(Offset(copy, offset) with { IsUnaligned = offset % part.Alignment != 0 }, part);
    }

    public static Value OfBytes(byte[] bytes, Layout layout) => Assemble(layout, layout.Leaves.Select(leaf =>
        Number.Of(leaf.Type, Enumerable.Range(0, leaf.Size).Aggregate(0L, (bits, i) => bits | (long)bytes[leaf.Offset + i] << (8 * i))).OnStack()));

    public static Pointer Allocate(long bytes) => new(Build.Operation("local", IK_PTR_PRIVATE, [], Math.Max(bytes, 1), 16));

    public static Pointer Offset(Pointer pointer, long bytes) => bytes == 0 ? pointer : Offset(pointer, Number.Of(IK_I64, bytes), 1);

    public static Pointer Offset(Pointer pointer, Number index, int stride) =>
        pointer with { Address = Build.Operation("offset", pointer.Address.Type, [pointer.Address, index.To(IK_I64)], stride) };

    public static Value Load(Pointer pointer, Layout layout) => Assemble(Plain(layout), layout.Leaves.Select(leaf =>
    {
        ik_type type = AccessType(leaf);
        Number LoadAt(int at, ik_type part) => Build.Operation("load", part, [Offset(pointer, leaf.Offset + at).Address], part.Size());
        Number loaded = pointer.IsUnaligned || layout.IsPacked
            ? Enumerable.Range(0, leaf.Size).Select(i => Apply("shl", LoadAt(i, IK_U8).To(type.ToUnsigned()), Number.Of(type.ToUnsigned(), 8 * i)))
                .Aggregate((a, b) => Apply("or", a, b)).Reinterpreted(type)
            : LoadAt(0, type);
        return loaded.To(leaf.Type).OnStack();
    }));

    public static void Store(Pointer pointer, Layout layout, Value value)
    {
        foreach ((Leaf leaf, Value part) in Plain(layout).Leaves.Zip(LeavesOf(value), ValueTuple.Create))
        {
            void StoreAt(int at, Number number) => Build.Operation("store", IK_VOID, [Offset(pointer, leaf.Offset + at).Address, number], number.Type.Size());
            Number stored = ((Number)part).To(AccessType(leaf));
            if (!pointer.IsUnaligned && !layout.IsPacked)
            {
                StoreAt(0, stored);
                continue;
            }
            Number bits = stored.Reinterpreted(stored.Type.ToUnsigned());
            for (int i = 0; i < leaf.Size; i++) StoreAt(i, Apply("shr", bits, Number.Of(bits.Type, 8 * i)).To(IK_U8));
        }
    }

    /// <summary>Zeroes elements by their own types, so that a short array can still become registers.</summary>
    public static void Clear(Pointer first, Layout element, long count)
    {
        Value zero = Zero(element, Null.Instance);
        if (count * element.Leaves.Length > MostUnrolledStores)
            Build.Repeat(Number.Of(IK_I64, count), i => Store(Offset(first, i, element.Size), element, zero));
        else
            for (int i = 0; i < count; i++) Store(Offset(first, i * element.Size), element, zero);
    }

    public static Layout Plain(Layout layout) =>
        layout.HasReferences ? throw new Refusal($"an array of {Names.Of(layout.Type)}", "its elements must be numbers, or structs without references") : layout;

    // IL stores an integer without saying its sign, and all accesses to one place should agree.
    private static ik_type AccessType(Leaf leaf) => leaf.Size < 4 ? leaf.Type.ToUnsigned() : leaf.Type.OnStack();

    private static int[]? Match(Layout layout, int offset, Layout part)
    {
        int[] places = new int[part.Leaves.Length];
        for (int i = 0, place = 0; i < places.Length; i++)
        {
            Leaf wanted = part.Leaves[i];
            while (place < layout.Leaves.Length && layout.Leaves[place].Offset < offset + wanted.Offset) place++;
            if (place == layout.Leaves.Length) return null;
            Leaf found = layout.Leaves[place];
            if ((found.Offset, found.Size, found.IsReference) != (offset + wanted.Offset, wanted.Size, wanted.IsReference)) return null;
            places[i] = place;
        }
        return places;
    }

    private static Value Recast(Value value, Leaf from, Leaf to) =>
        from.Type == to.Type || value is not Number number ? value : number.To(from.Type).Reinterpreted(to.Type).OnStack();
}
