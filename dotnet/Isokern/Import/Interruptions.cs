using System.Reflection;

namespace Isokern.Import;

/// <summary>The code uses something that no kernel can. The frames add where.</summary>
internal sealed class Refusal(string construct, string advice = "") : Exception(construct)
{
    public string Advice { get; } = advice;
    /// <summary>The library's method that the user called, if the construct is inside that.</summary>
    public MethodBase? Within { get; set; }
}

/// <summary>The importer has learnt something that changes code already made, and starts again.</summary>
internal sealed class Retry : Exception;

/// <summary>The work item cannot get past this point, and its basic block has been ended.</summary>
internal sealed class DeadEnd : Exception;

/// <summary>What earlier attempts at one kernel have shown. Each retry adds to it, so the retries end.</summary>
internal sealed class Lessons
{
    private readonly HashSet<Slot> _inMemory = [];

    /// <summary>The form of each reference that changes round a loop.</summary>
    public Dictionary<(CallSite Site, int Header, Slot Slot, int Leaf), Value> LoopForms { get; } = [];
    /// <summary>The calls in which no block may be left out, because a loop has a second entry and its first would go.</summary>
    public HashSet<CallSite> KeepsAllBlocks { get; } = [];
    /// <summary>Whether small static readonly arrays become constants.</summary>
    public bool BakesTables { get; set; } = true;
    /// <summary>Whether the kernel could tell in what order its Interlocked operations happen.</summary>
    public bool OrdersAtomics { get; set; }

    public bool IsInMemory(Slot slot) => _inMemory.Contains(slot);

    public Exception MoveToMemory(Slot slot)
    {
        if (slot.Layout.HasReferences)
            return new Refusal($"a reference into a {Reflection.Names.Of(slot.Layout.Type)} that is chosen at run time");
        _inMemory.Add(slot);
        return FormsHaveChanged();
    }

    public Exception StopBakingTables()
    {
        BakesTables = false;
        return FormsHaveChanged();
    }

    private Retry FormsHaveChanged()
    {
        LoopForms.Clear();
        return new Retry();
    }
}
