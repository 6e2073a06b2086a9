using System.Reflection;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>One inlined call. This part follows its control flow, and leaves out the blocks that constants rule out.</summary>
internal sealed partial class Frame
{
    private const int MostDepth = 128;
    private readonly Call _call;
    private readonly Importer _importer;
    private readonly MethodCode _code;
    private readonly Slot[] _arguments, _locals;
    private readonly Dictionary<int, List<Edge>> _waiting = [];
    private readonly Dictionary<int, LoopHeader?> _entered = [];
    private readonly List<Edge> _returns = [];
    private Stack<Value> _stack = [];
    private SourceLine? _line;

    public Frame(Call call, MethodCode code)
    {
        (_call, _importer, _code) = (call, call.Importer, code);
        if (code.Method.DeclaringType == typeof(decimal)) throw new Refusal("the type decimal", "use double or long");
        int depth = 0;
        for (Frame? caller = call.Caller; caller is not null; caller = caller._call.Caller)
        {
            if (caller._code == code) throw new Refusal($"recursion, by calling {Names.Of(code.Method)}");
            if (++depth == MostDepth) throw new Refusal($"calls more than {MostDepth} deep");
        }
        Type[] self = call.Method.IsStatic ? [] : [typeof(object)];
        Slot[] slots = [.. self.Concat(call.ParameterTypes).Concat(code.Locals).Select((type, i) => new Slot(call.Site, i, Layout.Of(type)))];
        (_arguments, _locals) = (slots[..^code.Locals.Length], slots[^code.Locals.Length..]);
        _line = call.Caller?._line;
    }

    public Value? Run()
    {
        try
        {
            MoveTo(_code.FirstHandledOffset ?? 0);
            if (_code.FirstHandledOffset is not null)
                throw new Refusal("an exception handler", "`try`, `using`, `lock` and `foreach` over a collection all make one");
            for (int i = 0; i < _arguments.Length; i++) _importer.Declare(_arguments[i], _call.Arguments[i]);
            foreach (Slot local in _locals) _importer.Declare(local, Memory.Zero(local.Layout, Unset.Instance));
            JumpTo(0);
            foreach (MethodCode.Block block in _code.Blocks) RunIfReached(block);
        }
        catch (Refusal refusal)
        {
            if (!IsLibrary(_code.Method)) throw new UnsupportedCodeException(refusal, _code.Method, _code.Lines.Length == 0 ? null : _line);
            refusal.Within = _code.Method;
            throw;
        }
        if (_returns.Count == 0) throw new DeadEnd();
        if (_call.Caller?._line is SourceLine line) Build.At(line);
        Edge end = Join.Of(_returns);
        _importer.Resume(end);
        return end.Stack.FirstOrDefault();
    }

    private static bool IsLibrary(MethodBase method) => Names.IsOfRuntime(method) || method.Module.Assembly.GetName().Name is "Isokern" or "Isokern.Cudafy";

    private void MoveTo(int offset)
    {
        if (_code.LineAt(offset) is SourceLine line && line != _line) Build.At(_line = line);
    }

    private void RunIfReached(MethodCode.Block block)
    {
        _entered[block.Offset] = null;
        if (!_waiting.Remove(block.Offset, out List<Edge>? edges)) return;
        MoveTo(block.Offset);
        Edge start = Join.Of(edges);
        if (block.StartsLoop) start = (_entered[block.Offset] = new LoopHeader(_importer.Lessons, _call.Site, block.Offset, start)).Start;
        _importer.Resume(start);
        _stack = new Stack<Value>(start.Stack);
        try
        {
            for (int i = 0; i < block.Instructions.Count; i++)
            {
                Instruction instruction = block.Instructions[i];
                _importer.CountStep();
                MoveTo(instruction.Offset);
                if (block.Last.Name == "throw" && Throws.StartsMakingException(_code, instruction)) throw Throws.Fail(_importer, _code, block.Instructions.Skip(i));
                if (TryJump(instruction)) return;
                Execute(instruction, block.Instructions.ElementAtOrDefault(i - 1), block.Instructions.ElementAtOrDefault(i + 1));
            }
            JumpTo(block.Last.End);
        }
        catch (DeadEnd)
        {
            // The other blocks may still be reached.
        }
    }

    private bool TryJump(Instruction jump)
    {
        switch (jump.Name)
        {
            case "ret":
                Value[] result = _stack.Count == 0 ? [] : [Memory.Coerce(Pop(), Layout.Of(_call.ResultType))];
                foreach (Slot slot in _arguments.Concat(_locals)) _importer.Slots.Remove(slot);
                _returns.Add(new Edge(_importer.Block, _importer.Slots, result));
                return true;
            case "br":
                JumpTo(jump.Targets[0]);
                return true;
            case "brtrue":
                Branch(IsTrue(Pop()), () => JumpTo(jump.Targets[0]), () => JumpTo(jump.End));
                return true;
            case "brfalse":
                Branch(IsTrue(Pop()), () => JumpTo(jump.End), () => JumpTo(jump.Targets[0]));
                return true;
            case "beq" or "bne" or "blt" or "ble" or "bgt" or "bge":
                Branch(Compare(jump.Name[1..], jump.IsUnsigned), () => JumpTo(jump.Targets[0]), () => JumpTo(jump.End));
                return true;
            case "switch":
                Switch(PopNumber().To(IK_U32), [.. jump.Targets, jump.End], 0);
                return true;
            default:
                return false;
        }
    }

    // By halves, so that a long table nests only a little. The last target is for all higher numbers too.
    private void Switch(Number index, int[] targets, int first)
    {
        int half = targets.Length / 2;
        if (targets.All(target => target == targets[0])) JumpTo(targets[0]);
        else Branch(Scalars.Apply("lt", index, Number.Of(IK_U32, first + half)), () => Switch(index, targets[..half], first), () => Switch(index, targets[half..], first + half));
    }

    private void Branch(Number condition, Action ifTrue, Action ifFalse)
    {
        if (condition.IsConstant && !_importer.Lessons.KeepsAllBlocks.Contains(_call.Site))
        {
            (condition.Bits != 0 ? ifTrue : ifFalse)();
            return;
        }
        Edge yes = new(Build.NewBlock(), new(_importer.Slots), []), no = new(Build.NewBlock(), _importer.Slots, []);
        Build.Branch(condition, yes.Block, no.Block);
        foreach ((Edge edge, Action arm) in new[] { (yes, ifTrue), (no, ifFalse) })
        {
            Build.Enter(edge.Block);
            _importer.Resume(edge);
            arm();
        }
    }

    private void JumpTo(int offset)
    {
        var edge = new Edge(_importer.Block, _importer.Slots, [.. _stack.Reverse()]);
        if (_entered.TryGetValue(offset, out LoopHeader? header)) (header ?? throw MissedLoopStart()).Continue(edge);
        else if (!_waiting.TryAdd(offset, [edge])) _waiting[offset].Add(edge);
    }

    private Exception MissedLoopStart() =>
        _importer.Lessons.KeepsAllBlocks.Add(_call.Site) ? new Retry() : new Refusal("a jump into a loop whose start is never reached");
}
