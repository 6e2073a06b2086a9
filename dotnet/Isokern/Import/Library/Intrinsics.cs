using System.Reflection;
using System.Runtime.CompilerServices;
using Isokern.Reflection;

namespace Isokern.Import.Library;

/// <summary>The methods that the importer knows, and does not read. Each family gives null for one that it leaves alone.</summary>
internal static class Intrinsics
{
    /// <summary>What a family gives for a method with no result.</summary>
    public static readonly Value Done = new Symbol(new object());

    public static bool TryCall(Call call, out Value? result)
    {
        bool isOurs = call.Method.Module == typeof(Intrinsics).Module;
        result = call.Owner.IsArray || call.Owner == typeof(Array) || typeof(DeviceArray).IsAssignableFrom(call.Owner) ? Arrays.Call(call)
            : isOurs ? Primitive(call)
            : !Names.IsOfRuntime(call.Method) ? null
            : call.Owner.Name switch
            {
                nameof(Math) or nameof(MathF) or "BitOperations" or nameof(BitConverter) => Numerics.Call(call),
                "Vector2" or "Vector3" or "Vector4" => Numerics.CallVector(call),
                nameof(Interlocked) or nameof(Volatile) or nameof(Thread) => Atomics.Call(call),
                "Span`1" or "ReadOnlySpan`1" => Spans.CallMember(call),
                nameof(MemoryExtensions) or "MemoryMarshal" or nameof(RuntimeHelpers) => Spans.CallHelper(call),
                "Vector`1" => throw new Refusal("Vector<T>, whose length depends on the processor", "each work item is a lane already"),
                "Memory`1" or "ReadOnlyMemory`1" => throw new Refusal(Names.Of(call.Owner), "capture an array, and take its span inside"),
                "Unsafe" => Reinterpretation(call),
                _ => Generic(call),
            };
        bool isKnown = result is not null;
        if (ReferenceEquals(result, Done)) result = null;
        return isKnown;
    }

    private static Value? Primitive(Call call)
    {
        if (call.Method.GetCustomAttribute<OperationAttribute>() is not OperationAttribute operation) return call.Owner == typeof(Primitives) ? Special(call) : null;
        int count = call.Arguments.Length - operation.Immediates;
        Number[] operands = [.. Enumerable.Range(0, count).Select(i => call.ParameterTypes[i].IsByRef ? Atomics.AddressOf(call.Importer, call.Arguments[i]) : Operand(call, i))];
        long[] immediates = [.. Enumerable.Range(count, operation.Immediates).Select(i => call.Constant(i, "a mode"))];
        Number result = Build.Operation(operation.Name, NumberTypes.Of(call.ResultType), operands, immediates);
        return call.ResultType == typeof(void) ? Done : result with { Query = GroupQuery.Of(operation.Name, immediates) };
    }

    private static Number Operand(Call call, int index) =>
        call.Arguments[index] is Number ? call[index] : throw new Refusal($"a {Names.Of(call.ParameterTypes[index])} where only a number will do");

    private static Value? Special(Call call)
    {
        Type type = call.TypeArguments[0];
        switch (call.Method.Name)
        {
            case nameof(Primitives.SharedArray):
                Layout element = Memory.Plain(Layout.Of(type.GetElementType()!));
                long[] extents = [.. Enumerable.Range(0, type.GetArrayRank()).Select(axis => call.Constant(axis, "a length of shared memory"))];
                double bytes = extents.Aggregate((double)element.Size, (product, extent) => product * Math.Max(extent, 0));
                if (bytes is 0 or > int.MaxValue) throw new Refusal($"shared memory of {string.Join(" by ", extents)} elements");
                return new ArrayValue(Build.Operation("shared", IK_PTR_SHARED, [], (long)bytes, element.Alignment), [.. extents.Select(n => Number.Of(IK_I64, n))], element, null);
            case nameof(Primitives.DynamicSharedArray):
                Layout unit = Memory.Plain(Layout.Of(type));
                Number length = Scalars.Apply("div", Build.Operation("dynamic_size", IK_I64, []), Number.Of(IK_I64, unit.Size));
                return new ArrayValue(Build.Operation("dynamic_shared", IK_PTR_SHARED, []), [length], unit, null);
            default:
                (Number a, Number b) = (call.Importer.PointerTo(call.Arguments[0]).Address, call.Importer.PointerTo(call.Arguments[1]).Address);
                if (a.Type == IK_PTR || b.Type == IK_PTR) (a, b) = (a.To(IK_PTR), b.To(IK_PTR));
                return a.Type == b.Type ? Scalars.Apply("lt", a, b) : Number.Of(false);
        }
    }

    private static Value? Reinterpretation(Call call)
    {
        (Importer importer, Value[] arguments) = (call.Importer, call.Arguments);
        Layout[] types = [.. call.TypeArguments.Select(Layout.Of)];
        Value Unaligned() => arguments[0] is SlotReference ? arguments[0] : importer.PointerTo(arguments[0]) with { IsUnaligned = true };
        switch (call.Method.Name)
        {
            case "As" when types.Length == 2: return types[1].Alignment > types[0].Alignment && arguments[0] is Pointer ? Unaligned() : arguments[0];
            case "AsRef" or "AsPointer": return arguments[0];
            case "SkipInit": return Done;
            case "SizeOf": return (Number)Memory.Plain(types[0]).Size;
            case "BitCast" when types[0].Size == types[1].Size: return Memory.Reinterpret(Memory.Coerce(arguments[0], types[0]), types[0], 0, types[1]);
            case "Add": return importer.Advance(arguments[0], call[1], types[0].Size);
            case "Subtract": return importer.Advance(arguments[0], Arithmetic.Negate(call[1].To(IK_I64)), types[0].Size);
            case "AddByteOffset": return importer.Advance(arguments[0], call[1], 1);
            case "Read": return importer.Load(arguments[0], types[0]);
            case "ReadUnaligned": return importer.Load(Unaligned(), types[0]);
            case "Write" or "WriteUnaligned":
                importer.Store(call.Method.Name == "Write" ? arguments[0] : Unaligned(), types[0], arguments[1]);
                return Done;
            default: throw new Refusal(Names.Of(call.Method));
        }
    }

    // What generic code asks about its types, and about the processor.
    private static Value? Generic(Call call) => (call.Owner.Name, call.Method.Name, call.Arguments) switch
    {
        // These ask about the element's type. Their code then takes its path for a processor without vectors.
        ("Vector64`1" or "Vector128`1" or "Vector256`1" or "Vector512`1", "get_IsSupported", []) => null,
        (_, "get_IsSupported" or "get_IsHardwareAccelerated", []) => Number.Of(false),
        (nameof(Type), nameof(Type.GetTypeFromHandle), [var type]) => type,
        (nameof(Type), "op_Equality", [Symbol a, Symbol b]) => Number.Of(a == b),
        (nameof(Type), "op_Inequality", [Symbol a, Symbol b]) => Number.Of(a != b),
        (nameof(Type), "get_IsValueType", [Symbol { Meaning: Type type }]) => Number.Of(type.IsValueType),
        (nameof(Activator), nameof(Activator.CreateInstance), []) when call.ResultType.IsValueType => Construct(call),
        ("EqualityComparer`1" or "Comparer`1", "get_Default", []) => new Symbol(call.Owner),
        ("EqualityComparer`1", nameof(Equals), [Symbol, var a, var b]) => CompareBy(typeof(IEquatable<>), call, a, b),
        ("Comparer`1", "Compare", [Symbol, var a, var b]) => CompareBy(typeof(IComparable<>), call, a, b),
        (nameof(Enum), nameof(Enum.HasFlag), [Boxed { Content: Number flags }, Boxed { Content: Number wanted }]) => Scalars.Apply("eq", Scalars.Apply("and", flags, wanted), wanted),
        (nameof(GC), nameof(GC.KeepAlive), _) => Done,
        _ => null,
    };

    private static Value Construct(Call call) => call.ResultType.GetConstructor(Type.EmptyTypes) is ConstructorInfo constructor
        ? CallOnCopy(call, constructor, Memory.Zero(Layout.Of(call.ResultType), Null.Instance)).Copy
        : Memory.Zero(Layout.Of(call.ResultType), Null.Instance);

    private static Value? CompareBy(Type contract, Call call, Value a, Value b)
    {
        Type type = call.TypeArguments[0].IsEnum ? Enum.GetUnderlyingType(call.TypeArguments[0]) : call.TypeArguments[0];
        contract = contract.MakeGenericType(type);
        if (!type.IsValueType || !contract.IsAssignableFrom(type)) throw new Refusal($"a comparison of {Names.Of(type)}, which is no struct with {Names.Of(contract)}");
        return CallOnCopy(call, Call.Override(contract.GetMethods()[0], type), a, b).Result;
    }

    private static (Value Copy, Value? Result) CallOnCopy(Call call, MethodBase method, Value self, params Value[] arguments)
    {
        var copy = new Slot(call.Site, -1, Layout.Of(method.DeclaringType!));
        call.Importer.Declare(copy, self);
        Value? result = (call with { Method = method, Arguments = [call.Importer.AddressOf(copy), .. arguments] }).Inline();
        return (call.Importer.Read(copy), result);
    }
}
