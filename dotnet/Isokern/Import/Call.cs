using System.Reflection;
using Isokern.Import.Library;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>A call whose method is known. The arguments start with `this`.</summary>
internal sealed record Call(Importer Importer, Frame? Caller, CallSite Site, MethodBase Method, Value[] Arguments)
{
    public bool IsResultDropped { get; init; }
    public Type Owner => Method.DeclaringType!;
    public Type ResultType => (Method as MethodInfo)?.ReturnType ?? typeof(void);
    public Type[] ParameterTypes => [.. Method.GetParameters().Select(parameter => parameter.ParameterType)];
    /// <summary>The method's own, or else those of its type.</summary>
    public Type[] TypeArguments => Method.IsGenericMethod ? Method.GetGenericArguments() : Owner.GetGenericArguments();

    /// <summary>An argument that is a number, in the type that is declared for it.</summary>
    public Number this[int index] => ((Number)Arguments[index]).To(NumberTypes.Of(ParameterTypes[Method.IsStatic ? index : index - 1]));

    /// <summary>The method that a virtual or static abstract one stands for in a type.</summary>
    public static MethodBase Override(MethodBase method, Type type)
    {
        if (method is not MethodInfo { IsVirtual: true } declared) return method;
        MethodInfo open = declared.IsGenericMethod ? declared.GetGenericMethodDefinition() : declared;
        MethodInfo? found;
        if (open.DeclaringType!.IsInterface)
        {
            InterfaceMapping map = type.GetInterfaceMap(open.DeclaringType);
            found = map.TargetMethods[Array.FindIndex(map.InterfaceMethods, other => other.MetadataToken == open.MetadataToken)];
        }
        else
        {
            MethodInfo root = open.GetBaseDefinition();
            found = type.GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .FirstOrDefault(other => other.IsVirtual && other.GetBaseDefinition() is var its && (its.MetadataToken, its.Module) == (root.MetadataToken, root.Module));
        }
        found ??= open;
        return declared.IsGenericMethod ? found.GetGenericMethodDefinition().MakeGenericMethod(declared.GetGenericArguments()) : found;
    }

    public long Constant(int index, string what) =>
        Arguments[index] is Number { IsConstant: true } number ? number.Bits : throw new Refusal($"{what} that is no constant");

    /// <summary>Gives the result, or null if the method has none.</summary>
    public Value? Inline()
    {
        if (Method.DeclaringType is null) throw new Refusal("a method that was made at run time, which has no IL to read");
        if (Method.Name == nameof(Action.Invoke) && Owner.IsSubclassOf(typeof(Delegate))) return InvokeDelegate();
        if (Intrinsics.TryCall(this, out Value? result)) return result is Number number ? number.OnStack() : result;
        if (Substitutes.For(Method) is MethodInfo substitute) return (this with { Method = substitute }).Inline();
        if (!Method.IsStatic && !Owner.IsValueType && Names.IsOfRuntime(Method)) throw new Refusal($"the class {Names.Of(Owner)}") { Within = Method };
        MethodCode code = MethodCode.Of(Method) ?? throw new Refusal($"{Names.Of(Method)}, which has no IL",
            Caller is null ? "in a trimmed or ahead-of-time build, load a saved KernelModule instead" : "");
        // The JIT compiler replaces some of the runtime's methods, whose own IL only throws.
        if (code.Blocks is [{ Last.Name: "throw" }] && Method.CustomAttributes.Any(attribute => attribute.AttributeType.Name == "IntrinsicAttribute"))
            throw new Refusal(Names.Of(Method));
        Importer.Host.Observe(Method);
        return new Frame(this, code).Run();
    }

    private Value? InvokeDelegate()
    {
        (Value target, MethodInfo method) = Arguments[0] switch
        {
            Bound bound => (bound.Target, bound.Method),
            HostObject { Instance: Delegate instance } host => (Importer.Host.TargetOf(host.Path, instance), instance.Method),
            var other => throw Importer.Unusable(other),
        };
        bool takesTarget = method.GetParameters().Length + (method.IsStatic ? 0 : 1) == Arguments.Length;
        return (this with { Method = method, Arguments = takesTarget ? [target, .. Arguments[1..]] : Arguments[1..] }).Inline();
    }
}
