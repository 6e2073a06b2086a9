namespace Isokern.Import;

/// <summary>A way into a block of IL: a basic block that is not ended yet, and what each slot holds there.</summary>
internal sealed record Edge(ulong Block, Dictionary<Slot, Value> Slots, Value[] Stack);

/// <summary>Brings ways together. What differs between them goes through the builder's variables.</summary>
internal sealed class Join
{
    private readonly List<Edge> _edges;
    private readonly ulong _target = Build.NewBlock();

    private Join(List<Edge> edges) => _edges = edges;

    /// <summary>Gives the one way that goes on, whose block it enters.</summary>
    public static Edge Of(List<Edge> edges)
    {
        Edge joined = edges.Count == 1 ? edges[0] : new Join(edges).Finish();
        Build.Enter(joined.Block);
        return joined;
    }

    /// <summary>The form that all these references can take, or a <see cref="Conflict"/>.</summary>
    public static Value CommonForm(IEnumerable<Value> values)
    {
        Value[] forms = [.. values.SelectMany(value => value is Conflict several ? several.Forms : [value.Form]).Where(form => form is not Unset).Distinct()];
        if (forms.Length <= 1) return forms.FirstOrDefault() ?? Unset.Instance;
        Value[] pointers = [.. forms.Where(form => form is not (Null or Number))];
        if (pointers.Length == 0 || !pointers.All(form => form is Pointer)) return new Conflict(forms);
        ik_type[] spaces = [.. pointers.Select(form => form.Parts[0].Type).Distinct()];
        // A store through a pointer to any space could reach what is read-only.
        if (spaces.Length > 1 && spaces.Any(space => space is IK_PTR_CONSTANT or IK_PTR_PARAMETER)) return new Conflict(forms);
        return new Pointer(Number.Of(spaces.Length == 1 ? spaces[0] : IK_PTR, 0), pointers.Any(form => ((Pointer)form).IsUnaligned));
    }

    /// <summary>The value's parts, as the form has them.</summary>
    public static Number[] PartsAs(Value form, Value value) =>
        value is Null or Unset ? form.Form.Parts : [.. value.Parts.Zip(form.Parts, (part, model) => part.To(model.Type))];

    private Edge Finish()
    {
        Edge first = _edges[0];
        var slots = first.Slots.Keys.Where(slot => _edges.All(edge => edge.Slots.ContainsKey(slot)))
            .ToDictionary(slot => slot, slot => Merge([.. _edges.Select(edge => edge.Slots[slot])]));
        Value[] stack = [.. first.Stack.Select((_, i) => Merge([.. _edges.Select(edge => edge.Stack[i])]))];
        foreach (Edge edge in _edges)
        {
            Build.Enter(edge.Block);
            Build.Goto(_target);
        }
        return new Edge(_target, slots, stack);
    }

    private Value Merge(Value[] values)
    {
        if (values.All(value => value == values[0])) return values[0];
        if (values[0] is Struct whole)
            return whole with { Leaves = [.. whole.Leaves.Select((_, i) => Merge([.. values.Select(value => ((Struct)value).Leaves[i])]))] };
        Value form = values.All(value => value is Number) ? CommonNumber([.. values.Cast<Number>()]) : CommonForm(values);
        if (form.Parts.Length == 0) return form is Boxed ? new Conflict([form]) : form;

        ulong[]? variables = null;
        foreach ((Edge edge, Value value) in _edges.Zip(values, ValueTuple.Create))
        {
            if (value is Unset) continue;
            Build.Enter(edge.Block);
            Number[] parts = PartsAs(form, value);
            if (variables is null) variables = Array.ConvertAll(parts, Build.Variable);
            else for (int i = 0; i < parts.Length; i++) Build.Write(variables[i], parts[i]);
        }
        Build.Enter(_target);
        return form.With([.. form.Parts.Select((part, i) => Build.Read(variables![i], part.Type))]);
    }

    private static Number CommonNumber(Number[] numbers)
    {
        // Either arm of `a && b` may be the constant.
        bool areTruths = numbers.All(number => Scalars.Common(number, Number.Of(true)) == IK_BOOL) && numbers.Any(number => number.Type == IK_BOOL);
        return Number.Of(areTruths ? IK_BOOL : numbers.Max(number => number.Type), 0);
    }
}

/// <summary>
/// The start of a loop. Every number may change round it. A reference is taken to stay as it is, until an attempt shows
/// that it does not.
/// </summary>
internal sealed class LoopHeader
{
    private readonly Lessons _lessons;
    private readonly CallSite _site;
    private readonly int _offset;
    private readonly ulong _block = Build.NewBlock();
    private readonly List<(Slot Slot, int Leaf, Value AtStart, ulong[]? Variables)> _leaves = [];

    public LoopHeader(Lessons lessons, CallSite site, int offset, Edge entry)
    {
        (_lessons, _site, _offset) = (lessons, site, offset);
        if (entry.Stack.Length != 0) throw new Refusal("a loop inside an expression");
        foreach ((Slot slot, Value value) in entry.Slots)
        {
            foreach ((Value leaf, int i) in Memory.LeavesOf(value).Select((leaf, i) => (leaf, i)))
            {
                Value? form = leaf is Number ? leaf : lessons.LoopForms.GetValueOrDefault((site, offset, slot, i));
                if (form is not (null or Number or Conflict) && Join.CommonForm([form, leaf]) != form) form = Join.CommonForm([form, leaf]);
                _leaves.Add((slot, i, form ?? leaf, form is null ? null : Array.ConvertAll(Join.PartsAs(form, leaf), Build.Variable)));
            }
        }
        Build.Goto(_block);
        Build.Enter(_block);
        for (int i = 0; i < _leaves.Count; i++)
        {
            if (_leaves[i] is (_, _, var form, ulong[] variables))
                _leaves[i] = _leaves[i] with { AtStart = form.With([.. form.Parts.Zip(variables, (part, variable) => Build.Read(variable, part.Type))]) };
        }
        var slots = new Dictionary<Slot, Value>(entry.Slots);
        foreach (var leaves in _leaves.GroupBy(leaf => leaf.Slot)) slots[leaves.Key] = Memory.Assemble(leaves.Key.Layout, leaves.Select(leaf => leaf.AtStart));
        Start = new Edge(_block, slots, []);
    }

    public Edge Start { get; }

    /// <summary>Starts the next round.</summary>
    public void Continue(Edge edge)
    {
        Build.Enter(edge.Block);
        bool hasLearnt = false;
        foreach ((Slot slot, int leaf, Value atStart, ulong[]? variables) in _leaves)
        {
            if (atStart is Unset or Conflict || !edge.Slots.TryGetValue(slot, out Value? whole)) continue;
            Value value = Memory.LeavesOf(whole)[leaf];
            if (value == atStart) continue;
            Value form = value is Number ? atStart.Form : Join.CommonForm([atStart, value]);
            if (variables is null || form != atStart.Form)
            {
                _lessons.LoopForms[(_site, _offset, slot, leaf)] = form is Boxed ? new Conflict([form]) : form;
                hasLearnt = true;
                continue;
            }
            foreach ((ulong variable, Number part) in variables.Zip(Join.PartsAs(form, value), ValueTuple.Create)) Build.Write(variable, part);
        }
        if (hasLearnt) throw new Retry();
        Build.Goto(_block);
    }
}
