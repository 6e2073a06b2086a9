using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>For a kernel that is launched through its delegate: each value becomes a parameter, which every launch reads afresh.</summary>
internal sealed class LiveValues(Lessons lessons, object? target, HostPath argumentRoot, object arguments) : HostValues(lessons, target)
{
    private const int MostTableBytes = 16 << 10;
    private readonly Dictionary<(HostPath, bool IsAddress), Value> _parameters = [];

    public List<Assumption> Assumptions { get; } = [];
    public List<Input> Inputs { get; } = [];
    public Dictionary<HostPath, Table> Tables { get; } = [];

    protected override object? EvaluateRoot(HostPath root) => root == argumentRoot ? arguments : base.EvaluateRoot(root);

    protected override Value LoadChanging(HostPath path, Layout layout) => layout.IsStruct
        ? Memory.Load(AddressOf(path), layout)
        : ((Number)Once(path, false, new Input(path, path.Type), () => Build.Parameter(layout.ElementType))).To(layout.Leaves[0].Type).OnStack();

    protected override Number AddressOfChanging(HostPath path, Layout layout) =>
        (Number)Once(path, true, new Input(path, path.Type), () => Build.Parameter(IK_PTR_PARAMETER, layout));

    protected override ArrayValue LoadArray(HostPath path, Array array, Layout element)
    {
        if (!path.IsFixed || !Lessons.BakesTables || array.LongLength * element.Size > MostTableBytes)
            return (ArrayValue)Once(path, false, new Input(path, typeof(Array), element.Size, array.Rank), () => Signatures.ArrayParameter(element, array.Rank, path.Name));
        if (!Tables.TryGetValue(path, out Table? table)) Tables[path] = table = new Table(array, element.Size);
        return Described(Build.Data(table.Bytes), array, element, path);
    }

    protected override ArrayValue LoadDeviceArray(HostPath path, DeviceArray array)
    {
        int rank = DeviceArray.RankOf(path.Type) ?? array.Rank;
        Layout element = Layout.Of(array.ElementType);
        return (ArrayValue)Once(path, false, new Input(path, typeof(DeviceArray), element.Size, rank), () => Signatures.ArrayParameter(element, rank, path.Name));
    }

    protected override void RelyOn(HostPath path, object? instance)
    {
        if (!Assumptions.Exists(assumption => assumption.Path == path)) Assumptions.Add(new Assumption(path, instance));
    }

    private Value Once(HostPath path, bool isAddress, Input input, Func<Value> declare)
    {
        if (_parameters.TryGetValue((path, isAddress), out Value? known)) return known;
        Inputs.Add(input);
        return _parameters[(path, isAddress)] = declare();
    }
}
