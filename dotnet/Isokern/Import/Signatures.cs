using System.Reflection;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>Gives a method its parameters in the IR, in each of the three ways that one is used.</summary>
internal static class Signatures
{
    /// <summary>A kernel whose parameters are whatever it turns out to read. The delegate takes indices, then the tuple's items.</summary>
    public static IrModuleHandle OfDelegate(Delegate body, int rank, bool hasChecks, LiveValues host, HostPath arguments, Lessons lessons) => Build.Module(() =>
    {
        KernelAttribute options = KernelAttribute.Of(body.Method);
        Build.BeginKernel(Names.Of(body.Method), options.Mode, rank);
        Type indexType = body.GetType().GetGenericArguments()[0];
        new Importer(lessons, host, hasChecks && options.Checks, []).Run(body.Method, () =>
            [.. TargetOf(body, host), .. Enumerable.Range(0, rank).Select(axis => Index(indexType, axis, rank)), .. ItemsOf(arguments).Select(host.Load)]);
    });

    /// <summary>Adds a kernel whose parameters are the method's own, after its indices.</summary>
    public static void AddKernel(MethodInfo method, Dialect dialect, Lessons lessons)
    {
        KernelAttribute options = dialect.OptionsOf(method);
        ParameterInfo[] parameters = method.GetParameters();
        if (!method.IsStatic || method.ContainsGenericParameters || method.ReturnType != typeof(void))
            throw new ArgumentException($"{Names.Of(method)} cannot be a module's kernel: it must be static, return nothing, and have no open type parameters");
        if (options.Rank is < 0 or > 3 || parameters.Take(options.Rank).Count(p => p.ParameterType == typeof(int) || p.ParameterType == typeof(long)) != options.Rank)
            throw new ArgumentException($"{Names.Of(method)} has the rank {options.Rank}, so it must start with that many int or long indices, and at most 3");
        Build.BeginKernel(dialect.KernelName(method), options.Mode, options.Rank);
        Build.Note("kernel", dialect.KernelName(method));
        new Importer(lessons, new ModuleValues(lessons, dialect), options.Checks, []).Run(method, () => [.. parameters.Select((parameter, i) =>
            i < options.Rank ? Index(parameter.ParameterType, i, options.Rank)
            : dialect.IsContext(parameter.ParameterType) ? new Symbol(parameter.ParameterType)
            : Declare(parameter))]);
    }

    /// <summary>A function from its arguments' numbers to its result's, as the algorithms take it.</summary>
    public static IrModuleHandle OfElementFunction(Delegate function, FrozenValues host, Lessons lessons) => Build.Module(() =>
    {
        Layout[] layouts = [.. function.GetType().GetGenericArguments().Select(Layout.Of)];
        ik_type[] results = [.. layouts[^1].Leaves.Select(leaf => leaf.Type)];
        Build.BeginFunction(Names.Of(function.Method), results);
        new Importer(lessons, host, Compute.Checks && KernelAttribute.Of(function.Method).Checks, results).Run(
            function.Method,
            () => [.. TargetOf(function, host), .. layouts[..^1].Select(layout => Memory.Assemble(layout, [.. layout.Leaves.Select(leaf => Build.Parameter(leaf.Type).OnStack())]))],
            result => [.. Memory.LeavesOf(result!).Zip(results, (leaf, type) => ((Number)leaf).To(type))]);
    });

    /// <summary>An address and then its extents, as for a view in C++.</summary>
    public static ArrayValue ArrayParameter(Layout element, int rank, string name) =>
        new(Build.Parameter(IK_PTR_GLOBAL, element), [.. Enumerable.Range(0, rank).Select(_ => Build.Parameter(IK_I64))], element, name);

    // The last index varies fastest, as in a rectangular array.
    private static Number Index(Type type, int position, int rank) => Build.Operation("index", IK_I64, [], rank - 1 - position).To(NumberTypes.Of(type));

    private static Value[] TargetOf(Delegate function, HostValues host) =>
        function.GetInvocationList().Length > 1 ? throw new Refusal("a combined delegate")
        : function.Method.IsStatic && function.Method.GetParameters().Length == function.GetType().GetMethod(nameof(Action.Invoke))!.GetParameters().Length ? []
        : [host.Load(HostValues.Target)];

    private static IEnumerable<HostPath> ItemsOf(HostPath tuple) => Layout.Of(tuple.Type).Fields.Select(tuple.Then);

    private static Value Declare(ParameterInfo parameter)
    {
        Type type = parameter.ParameterType;
        string name = parameter.Name ?? "";
        if ((type.IsArray ? type.GetArrayRank() : DeviceArray.RankOf(type)) is int rank)
        {
            Layout element = Memory.Plain(Layout.Of(type.IsArray ? type.GetElementType()! : type.GetGenericArguments()[0]));
            Build.Note("parameter", name, element.Type == typeof(bool) ? "bool" : "", "array", $"{rank}");
            return ArrayParameter(element, rank, name);
        }
        var layout = Layout.Of(type);
        if (layout.HasReferences) throw new Refusal($"the parameter \"{name}\" of type {Names.Of(type)}", "pass numbers, plain structs and arrays");
        Build.Note("parameter", name, type == typeof(bool) ? "bool" : "", "value");
        return layout.IsStruct ? Memory.Load(new Pointer(Build.Parameter(IK_PTR_PARAMETER, layout)), layout) : Build.Parameter(layout.ElementType).To(layout.Leaves[0].Type).OnStack();
    }
}
