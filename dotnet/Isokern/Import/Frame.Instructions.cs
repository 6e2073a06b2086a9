using System.Reflection;
using Isokern.Import.Library;
using Isokern.Reflection;

namespace Isokern.Import;

// What the instructions within a block do to the stack.
internal sealed partial class Frame
{
    private Value Pop() => _stack.Pop();

    private Number PopNumber() => Pop() is var value && value is Number number ? number : throw _importer.Unusable(value);

    private void Execute(Instruction instruction, Instruction? previous, Instruction? next)
    {
        int index = instruction.Token;
        Value? result = instruction.Name switch
        {
            "ldarg" => _importer.Read(_arguments[index]),
            "ldloc" => _importer.Read(_locals[index]),
            "ldarga" => _importer.AddressOf(_arguments[index]),
            "ldloca" => _importer.AddressOf(_locals[index]),
            "ldc" => Number.Of(NumberTypes.Of(instruction.Type!), instruction.Operand),
            "ldnull" => Null.Instance,
            "ldstr" => new Symbol(_code.TextOf(instruction)),
            "ldtoken" or "ldftn" => new Symbol(_code.Member(index)),
            "dup" => _stack.Peek(),
            "sizeof" => (Number)Memory.Plain(LayoutOf(instruction)).Size,
            "add" or "sub" or "mul" or "div" or "rem" or "and" or "or" or "xor" or "shl" or "shr" => Binary(instruction),
            "neg" => Arithmetic.Negate(PopNumber()),
            "not" => Arithmetic.Complement(PopNumber()),
            "ceq" or "clt" or "cgt" => Compare(instruction.Name[1..], instruction.IsUnsigned),
            "conv" => Convert(instruction, next),
            "ldind" or "ldobj" => LoadFrom(Pop(), LayoutOf(instruction), previous),
            "ldfld" => LoadField(_code.FieldOf(instruction), previous),
            "ldflda" => _importer.AddressOf(Pop(), _code.FieldOf(instruction)),
            "ldsfld" => LoadStatic(_code.FieldOf(instruction)),
            "ldsflda" => _importer.Host.AddressOfStatic(_code.FieldOf(instruction)),
            "ldlen" => Arrays.Of(_importer, Pop()).Extents[0],
            "ldelema" => PopElement(out _),
            "ldelem" => _importer.Load(PopElement(out _), LayoutOf(instruction)),
            "localloc" => AllocateOnStack(instruction),
            "call" or "callvirt" => CallMethod(instruction, previous, next),
            "newobj" => Construct(instruction),
            "box" => _code.TypeOf(instruction) is { IsValueType: true } type ? Box(type) : Pop(),
            "unbox.any" or "castclass" or "isinst" => Cast(instruction),
            _ => ExecuteStatement(instruction, previous),
        };
        if (result is not null) _stack.Push(result);
    }

    private Value? ExecuteStatement(Instruction instruction, Instruction? previous)
    {
        if (instruction.Name is "nop" or "break" or "constrained" or "volatile" or "readonly" or "tail" or "unaligned") return null;
        if (instruction.Name == "newarr")
            throw new Refusal($"an allocation, new {Names.Of(_code.TypeOf(instruction))}[]", "use stackalloc, or an array that is made outside it");
        Value value = _stack.Count != 0 ? Pop() : Null.Instance;
        switch (instruction.Name)
        {
            case "pop": break;
            case "starg": _importer.Write(_arguments[instruction.Token], value); break;
            case "stloc": _importer.Write(_locals[instruction.Token], value); break;
            case "stind" or "stobj": StoreTo(Pop(), LayoutOf(instruction), value, previous); break;
            case "stelem": _importer.Store(PopElement(out Layout element), element, value); break;
            case "initobj": _importer.Store(value, LayoutOf(instruction), Memory.Zero(LayoutOf(instruction), Null.Instance)); break;
            case "cpobj": _importer.Store(Pop(), LayoutOf(instruction), _importer.Load(value, LayoutOf(instruction))); break;
            case "cpblk" or "initblk": FillBytes((Number)value, Pop(), Pop()); break;
            case "stfld" when _code.FieldOf(instruction) is var field:
                StoreTo(_importer.AddressOf(Pop(), field), Layout.Of(field.FieldType), value, previous);
                break;
            case "stsfld" when _code.FieldOf(instruction) is var field:
                if (!CachesDelegate(field)) _importer.Store(_importer.Host.AddressOfStatic(field), Layout.Of(field.FieldType), value);
                break;
            case "calli": throw new Refusal("a call through a function pointer");
            case "ldvirtftn": throw new Refusal("a delegate of a virtual method");
            case "unbox": throw new Refusal("unboxing");
            default: throw new Refusal($"the IL instruction `{instruction.Name}`");
        }
        return null;
    }

    private static bool CachesDelegate(FieldInfo field) => field.Name.StartsWith('<') && !field.Name.EndsWith("BackingField", StringComparison.Ordinal) && field.FieldType.IsSubclassOf(typeof(Delegate));

    private static Value Prefixed(Value address, Instruction? prefix) => prefix?.Name == "unaligned" && address is Pointer pointer ? pointer with { IsUnaligned = true } : address;

    private Layout LayoutOf(Instruction instruction) => Layout.Of(_code.TypeOf(instruction));

    private Value LoadStatic(FieldInfo field) => CachesDelegate(field) ? Null.Instance : _importer.Load(_importer.Host.AddressOfStatic(field), Layout.Of(field.FieldType));

    private Value LoadFrom(Value address, Layout layout, Instruction? prefix) =>
        prefix?.Name == "volatile" ? Atomics.Load(_importer, address, layout) : _importer.Load(Prefixed(address, prefix), layout);

    private void StoreTo(Value address, Layout layout, Value value, Instruction? prefix)
    {
        if (prefix?.Name == "volatile") Atomics.Store(_importer, address, layout, value);
        else _importer.Store(Prefixed(address, prefix), layout, value);
    }

    private Value LoadField(FieldInfo field, Instruction? prefix) => Pop() switch
    {
        Number number when field.DeclaringType!.IsPrimitive => number,
        Struct whole => Memory.Reinterpret(whole, whole.Layout, whole.Layout.OffsetOf(field), Layout.Of(field.FieldType)),
        var owner => LoadFrom(_importer.AddressOf(owner, field), Layout.Of(field.DeclaringType!.IsPrimitive ? field.DeclaringType : field.FieldType), prefix),
    };

    private Value PopElement(out Layout element)
    {
        Number index = PopNumber();
        ArrayValue array = Arrays.Of(_importer, Pop());
        element = array.Element;
        return Arrays.Element(_importer, array, [index]);
    }

    private Number IsTrue(Value value) => value switch
    {
        Number number => number.To(IK_BOOL),
        Null or Unset => Number.Of(false),
        Pointer pointer => pointer.Address.To(IK_BOOL),
        Conflict => throw _importer.Unusable(value),
        _ => Number.Of(true),
    };

    private Number Compare(string relation, bool isUnsigned)
    {
        static bool IsNull(Value value) => value is Null or Number { IsConstant: true, Bits: 0 };
        Value b = Pop(), a = Pop();
        if (a is Number x && b is Number y) return Arithmetic.Compare(relation, x, y, isUnsigned);
        // `x != null` is compiled to `x > null`.
        if (IsNull(a) || IsNull(b)) return IsTrue(IsNull(a) ? b : a) is var isSet && relation == "eq" ? Scalars.Not(isSet) : isSet;
        if (relation is "eq" or "ne" && a is Symbol && b is Symbol) return Number.Of(a == b == (relation == "eq"));
        if (a is ArrayValue or HostObject) throw new Refusal("a comparison of two objects");
        return Arithmetic.Compare(relation, AsNumber(a), AsNumber(b), isUnsigned: true);
    }

    private Number AsNumber(Value value) => value as Number ?? _importer.PointerTo(value).Address.To(IK_U64).OnStack();

    private Value Binary(Instruction instruction)
    {
        Value b = Pop(), a = Pop();
        return (instruction.Name, a, b) switch
        {
            ("add", not Number, Number bytes) => _importer.Advance(a, bytes, 1),
            ("add", Number bytes, not Number) => _importer.Advance(b, bytes, 1),
            ("sub", not Number, Number bytes) => _importer.Advance(a, Arithmetic.Negate(bytes.To(IK_I64)), 1),
            _ => Arithmetic.Binary(instruction.Name, AsNumber(a), AsNumber(b), instruction.IsUnsigned, instruction.IsChecked, _importer.HasChecks),
        };
    }

    private Value Convert(Instruction instruction, Instruction? next)
    {
        // "conv.r.un" names no width. Taking it from what follows rounds once, and needs no double.
        ik_type type = NumberTypes.Of(instruction.Type ?? (next is { Name: "conv" } && next.Type == typeof(float) ? typeof(float) : typeof(double)));
        Value value = Pop();
        return value is not Number && type is IK_I64 or IK_U64 ? value : Arithmetic.Convert(AsNumber(value), type, instruction.IsUnsigned, instruction.IsChecked);
    }

    private Pointer AllocateOnStack(Instruction instruction)
    {
        if (PopNumber() is not { IsConstant: true, Bits: >= 0 and long bytes })
            throw new Refusal("a stackalloc whose length is no constant", "allocate the most that is needed, and slice it");
        Pointer memory = Memory.Allocate(bytes);
        // IL does not say what it is for, but what comes next does.
        Type? element = _code.Blocks.SelectMany(block => block.Instructions).Where(later => later.Offset > instruction.Offset).OrderBy(later => later.Offset)
            .Select(later => later.Name switch
            {
                "newobj" => _code.MethodOf(later).DeclaringType is Type made && Layout.IsSpan(made) ? made.GetGenericArguments()[0] : null,
                "stloc" => _code.Locals[later.Token] is { IsPointer: true } pointer ? pointer.GetElementType() : null,
                _ => null,
            }).FirstOrDefault(type => type is not null);
        Layout unit = element is { IsValueType: true } && element != typeof(void) && Layout.Of(element) is { HasReferences: false } guess
            && bytes % guess.Size == 0 && guess.Leaves.Sum(leaf => leaf.Size) == guess.Size ? guess : Layout.Of(typeof(byte));
        if (_code.ZeroesStackMemory) Memory.Clear(memory, unit, bytes / unit.Size);
        return memory;
    }

    // The source is an address, or the byte to repeat.
    private void FillBytes(Number count, Value source, Value destination)
    {
        var unit = Layout.Of(typeof(byte));
        Pointer to = _importer.Writable(destination);
        Pointer? from = source is Number ? null : _importer.PointerTo(source);
        Build.Repeat(count.To(IK_U32).To(IK_I64), i => Memory.Store(Memory.Offset(to, i, 1), unit, from is null ? source : Memory.Load(Memory.Offset(from, i, 1), unit)));
    }

    private Boxed Box(Type type) => Nullable.GetUnderlyingType(type) is null ? new Boxed(type, Pop()) : throw new Refusal($"boxing of {Names.Of(type)}");

    private Value Cast(Instruction instruction)
    {
        Type wanted = _code.TypeOf(instruction);
        Value value = Pop();
        Type? actual = value switch { Boxed boxed => boxed.Type, HostObject host => host.Instance.GetType(), _ => null };
        if (value is Null && (instruction.Name == "isinst" || !wanted.IsValueType)) return value;
        if (actual is null) throw value is ArrayValue ? new Refusal("a cast of an array") : _importer.Unusable(value);
        bool fits = wanted.IsAssignableFrom(actual) || (instruction.Name == "unbox.any" && NumberTypes.Of(wanted) is not IK_VOID and var number && number == NumberTypes.Of(actual));
        if (!fits) return instruction.Name == "isinst" ? Null.Instance : throw _importer.Fail(ik_status.IK_ERROR_KERNEL, $"cast {Names.Of(actual)} to {Names.Of(wanted)}");
        return instruction.Name == "unbox.any" && wanted.IsValueType ? ((Boxed)value).Content : value;
    }

    private Value[] PopArguments(int count) => [.. Enumerable.Range(0, count).Select(_ => Pop()).Reverse()];

    private Value? CallMethod(Instruction instruction, Instruction? prefix, Instruction? next)
    {
        MethodBase method = _code.MethodOf(instruction);
        Value[] arguments = PopArguments(method.GetParameters().Length + (method.IsStatic ? 0 : 1));
        Type? constraint = prefix?.Name == "constrained" ? _code.TypeOf(prefix) : null;
        if (constraint is { IsValueType: false } && !method.IsStatic) (arguments[0], constraint) = (_importer.Load(arguments[0], Layout.Of(constraint)), null);
        if (constraint is not null)
        {
            method = Call.Override(method, constraint);
            if (!method.IsStatic && method.DeclaringType != constraint) throw new Refusal($"boxing of {Names.Of(constraint)}") { Within = method };
        }
        else if (instruction.Name == "callvirt")
        {
            if (arguments[0] is HostObject host) method = Call.Override(method, host.Instance.GetType());
            else if (arguments[0] is Null or Unset or Boxed or Conflict) throw _importer.Unusable(arguments[0]);
        }
        return new Call(_importer, this, new CallSite(_call.Site, instruction.Offset), method, arguments) { IsResultDropped = next?.Name == "pop" }.Inline();
    }

    private Value Construct(Instruction instruction)
    {
        MethodBase constructor = _code.MethodOf(instruction);
        Type type = constructor.DeclaringType!;
        Value[] arguments = PopArguments(constructor.GetParameters().Length);
        if (type.IsSubclassOf(typeof(Delegate)) && arguments is [var target, Symbol { Meaning: MethodInfo method }]) return new Bound(target, method);
        if (!type.IsValueType)
        {
            throw type.Name.StartsWith("<>c__DisplayClass", StringComparison.Ordinal)
                ? new Refusal("an allocation, for a lambda that captures the kernel's own variables", "use a local function")
                : new Refusal($"an allocation, new {Names.Of(type)}", type.IsArray ? "use stackalloc, or an array that is made outside it" : "use a struct");
        }
        var site = new CallSite(_call.Site, instruction.Offset);
        var made = new Slot(site, -1, Layout.Of(type));
        _importer.Declare(made, Memory.Zero(made.Layout, Null.Instance));
        new Call(_importer, this, site, constructor, [_importer.AddressOf(made), .. arguments]).Inline();
        Value result = _importer.Read(made);
        _importer.Slots.Remove(made);
        return result;
    }
}
