using System.Collections.Concurrent;
using System.Reflection;

namespace Isokern.Reflection;

/// <summary>A method's IL, in basic blocks.</summary>
internal sealed class MethodCode
{
    private static readonly ConcurrentDictionary<MethodBase, MethodCode?> s_known = new();
    private readonly ConcurrentDictionary<int, MemberInfo> _members = new();
    private readonly Type[]? _typeArguments, _methodArguments;

    private MethodCode(MethodBase method, MethodBody body, byte[] bytes)
    {
        Method = method;
        _typeArguments = method.DeclaringType?.GetGenericArguments();
        _methodArguments = method.IsGenericMethod ? method.GetGenericArguments() : null;
        Locals = [.. body.LocalVariables.Select(local => local.LocalType!)];
        ZeroesStackMemory = body.InitLocals;
        FirstHandledOffset = body.ExceptionHandlingClauses.Min(clause => (int?)clause.TryOffset);
        Lines = Symbols.LinesOf(method);

        List<Instruction> all = [];
        for (int offset = 0; offset < bytes.Length; offset = all[^1].End) all.Add(new Instruction(bytes, offset));
        HashSet<int> starts = [0, .. all.Where(i => i.Targets.Length != 0 || !i.FallsThrough).SelectMany(i => i.Targets.Append(i.End))];
        Dictionary<int, Block> blocks = [];
        Block? block = null;
        foreach (Instruction instruction in all)
        {
            if (starts.Contains(instruction.Offset)) blocks[instruction.Offset] = block = new Block();
            block!.Instructions.Add(instruction);
        }
        Blocks = InReversePostorder(blocks);
    }

    public MethodBase Method { get; }
    public Type[] Locals { get; }
    public bool ZeroesStackMemory { get; }
    /// <summary>Where the first `try` starts.</summary>
    public int? FirstHandledOffset { get; }
    public SourceLine[] Lines { get; }
    /// <summary>Each comes after those that jump to it, except round a loop.</summary>
    public Block[] Blocks { get; }

    /// <summary>Null if it has no IL, as for a native or an abstract method.</summary>
    public static MethodCode? Of(MethodBase method) => s_known.GetOrAdd(method, static method =>
        BodyOf(method) is { } body && body.GetILAsByteArray() is { Length: > 0 } bytes ? new MethodCode(method, body, bytes) : null);

    public MemberInfo Member(int token) =>
        _members.TryGetValue(token, out MemberInfo? known) ? known : _members[token] = Method.Module.ResolveMember(token, _typeArguments, _methodArguments)!;

    public Type TypeOf(Instruction instruction) => instruction.Type ?? (Type)Member(instruction.Token);

    public FieldInfo FieldOf(Instruction instruction) => (FieldInfo)Member(instruction.Token);

    public MethodBase MethodOf(Instruction instruction) => (MethodBase)Member(instruction.Token);

    public string TextOf(Instruction instruction) => Method.Module.ResolveString(instruction.Token);

    public SourceLine? LineAt(int offset) => Lines.LastOrDefault(line => line.Offset <= offset) ?? Lines.FirstOrDefault();

    private static MethodBody? BodyOf(MethodBase method)
    {
        try
        {
            return method.GetMethodBody();
        }
        catch (Exception error) when (error is InvalidOperationException or PlatformNotSupportedException)
        {
            // It was emitted at run time, or compiled ahead of time.
            return null;
        }
    }

    // With a stack of its own, since a generated method can have more blocks in a row than a thread has room for.
    private static Block[] InReversePostorder(Dictionary<int, Block> blocks)
    {
        List<Block> finished = [];
        HashSet<Block> seen = [blocks[0]], open = [blocks[0]];
        Stack<(Block Block, Queue<int> Left)> path = new([(blocks[0], blocks[0].Successors())]);
        while (path.TryPeek(out var top))
        {
            if (!top.Left.TryDequeue(out int offset))
            {
                open.Remove(top.Block);
                finished.Add(path.Pop().Block);
            }
            else if (seen.Add(blocks[offset]))
            {
                open.Add(blocks[offset]);
                path.Push((blocks[offset], blocks[offset].Successors()));
            }
            else if (open.Contains(blocks[offset]))
            {
                blocks[offset].StartsLoop = true;
            }
        }
        finished.Reverse();
        return [.. finished];
    }

    internal sealed class Block
    {
        public List<Instruction> Instructions { get; } = [];
        public bool StartsLoop { get; set; }
        public int Offset => Instructions[0].Offset;
        public Instruction Last => Instructions[^1];

        public Queue<int> Successors() => new(Last.FallsThrough ? Last.Targets.Append(Last.End) : Last.Targets);
    }
}
