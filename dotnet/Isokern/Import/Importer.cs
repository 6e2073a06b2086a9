using System.Reflection;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>One attempt to read a method, with all that it calls inlined, into the function in progress.</summary>
internal sealed class Importer
{
    private const int MostSteps = 500_000;
    private readonly Dictionary<Slot, Pointer> _inMemory = [];
    private readonly ik_type[] _results;
    private int _steps;

    public Importer(Lessons lessons, HostValues host, bool hasChecks, ik_type[] results)
    {
        (Lessons, Host, HasChecks, _results) = (lessons, host, hasChecks, results);
        Block = Build.NewBlock();
        Build.Goto(Block);
        Build.Enter(Block);
    }

    public Lessons Lessons { get; }
    public HostValues Host { get; }
    /// <summary>Whether indices and divisors are checked.</summary>
    public bool HasChecks { get; }
    /// <summary>The basic block that code is being added to.</summary>
    public ulong Block { get; private set; }
    public Dictionary<Slot, Value> Slots { get; private set; } = [];

    /// <summary>Repeats an attempt until it has nothing more to learn.</summary>
    public static T Attempt<T>(Func<T> attempt)
    {
        while (true)
        {
            try
            {
                return attempt();
            }
            catch (Retry)
            {
                // Its lesson has been kept.
            }
        }
    }

    /// <summary>Makes the method the whole body of the function, and ends that.</summary>
    public void Run(MethodInfo method, Func<Value[]> arguments, Func<Value?, Number[]>? results = null)
    {
        try
        {
            if (MethodCode.Of(method)?.LineAt(0) is SourceLine line) Build.At(line);
            Value? result = new Call(this, null, new CallSite(null, 0), method, arguments()).Inline();
            Build.Return(results?.Invoke(result) ?? []);
        }
        catch (DeadEnd)
        {
            // Every way through it fails, which is for the launch to report.
        }
        catch (Refusal refusal)
        {
            throw new UnsupportedCodeException(refusal, method, MethodCode.Of(method)?.LineAt(0));
        }
        Build.EndFunction();
    }

    public void Resume(Edge edge) => (Block, Slots) = (edge.Block, edge.Slots);

    public void CountStep()
    {
        if (++_steps > MostSteps) throw new Refusal($"more than {MostSteps} instructions of IL, with its calls inlined");
    }

    /// <summary>Fails the launch if this point is reached.</summary>
    public DeadEnd Fail(ik_status status, string text)
    {
        Build.Fault(status, Build.Quoted(text));
        Build.Return(Array.ConvertAll(_results, type => Number.Of(type, 0)));
        return new DeadEnd();
    }

    /// <summary>What to throw when a reference is not of the kind that its use needs.</summary>
    public Exception Unusable(Value value)
    {
        if (value is Null or Unset) return Fail(ik_status.IK_ERROR_KERNEL, "used a null reference");
        if (value is not Conflict conflict) return new Refusal(Describe(value));
        if (conflict.Forms.OfType<SlotReference>().FirstOrDefault() is SlotReference reference) return Lessons.MoveToMemory(reference.Slot);
        if (Lessons.BakesTables && conflict.Forms.Any(form => form.Parts is [{ Type: IK_PTR_CONSTANT }, ..])) return Lessons.StopBakingTables();
        return new Refusal("a choice at run time between references of different kinds", "make the choice between their values instead");
    }

    public void Declare(Slot slot, Value initial)
    {
        if (Lessons.IsInMemory(slot))
        {
            _inMemory[slot] = Memory.Allocate(slot.Layout.Size);
            Memory.Clear(_inMemory[slot], slot.Layout, 1);
        }
        Write(slot, initial);
    }

    public Value Read(Slot slot) => Lessons.IsInMemory(slot) ? Memory.Load(_inMemory[slot], slot.Layout) : Slots[slot];

    public void Write(Slot slot, Value value)
    {
        if (Lessons.IsInMemory(slot)) Store(_inMemory[slot], slot.Layout, value);
        else Slots[slot] = Memory.Coerce(value, slot.Layout);
    }

    public Value AddressOf(Slot slot) => Lessons.IsInMemory(slot) ? _inMemory[slot] : new SlotReference(slot, 0);

    public Value Load(Value address, Layout layout) => address switch
    {
        SlotReference(var slot, int offset) => Memory.Extract(Slots[slot], slot.Layout, offset, layout) ?? throw Lessons.MoveToMemory(slot),
        HostReference(var path) when path.Type == layout.Type || (layout.HasReferences && !layout.IsStruct && !path.Type.IsValueType) => Host.Load(path),
        HostReference(var path) when Layout.Of(path.Type) is { IsStruct: false } own && own.Size == layout.Size =>
            Memory.Reinterpret(Host.Load(path), own, 0, layout),
        _ => Memory.Load(PointerTo(address), layout),
    };

    public void Store(Value address, Layout layout, Value value)
    {
        value = Memory.Coerce(value, layout);
        if (address is SlotReference(var slot, int offset))
            Slots[slot] = Memory.Insert(Slots[slot], slot.Layout, offset, value, layout) ?? throw Lessons.MoveToMemory(slot);
        else
            Memory.Store(Writable(address), layout, value);
    }

    public Pointer PointerTo(Value address) => address switch
    {
        Pointer pointer => pointer,
        SlotReference reference => throw Lessons.MoveToMemory(reference.Slot),
        HostReference reference => Host.AddressOf(reference.Path),
        _ => throw Unusable(address),
    };

    public Pointer Writable(Value address)
    {
        const string Advice = "a kernel can write only to arrays, so use one of a single element";
        if (address is HostReference reference && !Host.IsVariable(reference.Path))
            throw new Refusal($"a write to the {(reference.Path.IsStatic ? "static field" : "captured variable")} \"{reference.Path.Name}\"", Advice);
        Pointer pointer = PointerTo(address);
        if (pointer.Address.Type == IK_PTR_CONSTANT && Lessons.BakesTables) throw Lessons.StopBakingTables();
        return pointer.Address.Type is IK_PTR_CONSTANT or IK_PTR_PARAMETER ? throw new Refusal("a write to a captured value", Advice) : pointer;
    }

    /// <summary>The address that is some elements further on.</summary>
    public Value Advance(Value address, Number count, int stride)
    {
        if (count is { IsConstant: true, Bits: 0 }) return address;
        return address is SlotReference reference && count is { IsConstant: true, Bits: > -ushort.MaxValue and < ushort.MaxValue }
            ? reference with { Offset = reference.Offset + (int)count.Bits * stride }
            : Memory.Offset(PointerTo(address), count, stride);
    }

    public Value AddressOf(Value owner, FieldInfo field)
    {
        if (owner is HostObject(var path, _)) return new HostReference(path.Then(field));
        if (!field.DeclaringType!.IsValueType) throw Unusable(owner);
        var layout = Layout.Of(field.DeclaringType);
        if (!layout.IsStruct) return owner;
        if (owner is HostReference(var whole) && whole.Type == field.DeclaringType && !Host.IsVariable(whole)) return new HostReference(whole.Then(field));
        return Marked(Advance(owner, layout.OffsetOf(field), 1), layout);
    }

    /// <summary>Remembers that a reference into a packed struct may be at any address.</summary>
    public static Value Marked(Value address, Layout layout) => layout.IsPacked && address is Pointer pointer ? pointer with { IsUnaligned = true } : address;

    private static string Describe(Value value) => value switch
    {
        HostObject host => $"the class {Names.Of(host.Instance.GetType())}",
        Symbol { Meaning: string } => "a string",
        Boxed boxed => $"boxing of {Names.Of(boxed.Type)}",
        Number => "a pointer that is made from a number",
        ArrayValue => "an array as an object",
        _ => "a class",
    };
}
