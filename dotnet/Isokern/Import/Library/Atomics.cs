using Isokern.Reflection;

namespace Isokern.Import.Library;

/// <summary>Interlocked and Volatile.</summary>
internal static class Atomics
{
    public static Value? Call(Call call)
    {
        (Importer importer, Value[] arguments) = (call.Importer, call.Arguments);
        if (call.Method.Name == nameof(Interlocked.MemoryBarrier))
        {
            Build.Operation("fence", IK_VOID, [], Primitives.Sequential, Primitives.DeviceScope);
            return Intrinsics.Done;
        }
        if (call.Owner == typeof(Thread) || arguments.Length == 0) throw new Refusal(Names.Of(call.Method));
        var layout = Layout.Of(call.ParameterTypes[0].GetElementType()!);
        if (call.Method.Name == "Read") return Load(importer, arguments[0], layout);
        if (call.Method.Name == "Write")
        {
            Store(importer, arguments[0], layout, arguments[1]);
            return Intrinsics.Done;
        }

        ik_type type = WordType(layout);
        // Each is a full fence in .NET, which is slow on a GPU. But only an item that looks at a result could tell.
        if (!call.IsResultDropped) RequireOrder(importer);
        long order = importer.Lessons.OrdersAtomics ? Primitives.Sequential : Primitives.Relaxed;
        Number Update(string name, params Number[] operands) =>
            Build.Operation(name, type, [AddressOf(importer, arguments[0]), .. operands], order, Primitives.DeviceScope);
        Number Add(Number step) => Scalars.Apply("add", Update("atomic_add", step), step);
        return call.Method.Name switch
        {
            "Add" => Add(call[1]),
            "Increment" => Add(Number.Of(type, 1)),
            "Decrement" => Add(Number.Of(type, -1)),
            "And" => Update("atomic_and", call[1]),
            "Or" => Update("atomic_or", call[1]),
            "Exchange" => Update("atomic_exchange", call[1]),
            "CompareExchange" => Update("atomic_cas", call[2], call[1]),
            _ => throw new Refusal(Names.Of(call.Method)),
        };
    }

    public static Value Load(Importer importer, Value address, Layout layout)
    {
        if (IsUnshared(address)) return importer.Load(address, layout);
        RequireOrder(importer);
        return Build.Operation("atomic_load", WordType(layout), [AddressOf(importer, address)], Primitives.Acquire, Primitives.DeviceScope).OnStack();
    }

    public static void Store(Importer importer, Value address, Layout layout, Value value)
    {
        if (IsUnshared(address)) importer.Store(address, layout, value);
        else Build.Operation("atomic_store", IK_VOID, [AddressOf(importer, address), ((Number)value).To(WordType(layout))], Primitives.Release, Primitives.DeviceScope);
    }

    public static Number AddressOf(Importer importer, Value address) =>
        address is not SlotReference && importer.Writable(address) is { IsUnaligned: false, Address.Type: IK_PTR_GLOBAL or IK_PTR_SHARED } pointer
            ? pointer.Address
            : throw new Refusal("an atomic operation on what is not an aligned element of an array or of shared memory");

    private static bool IsUnshared(Value address) => address is not Pointer { Address.Type: IK_PTR_GLOBAL or IK_PTR_SHARED or IK_PTR };

    private static ik_type WordType(Layout layout) =>
        layout is { IsStruct: false, HasReferences: false, Size: >= 4 } ? layout.ElementType : throw new Refusal($"an atomic operation on {Names.Of(layout.Type)}", "use a number of 32 or 64 bits");

    private static void RequireOrder(Importer importer)
    {
        if (importer.Lessons.OrdersAtomics) return;
        importer.Lessons.OrdersAtomics = true;
        throw new Retry();
    }
}
