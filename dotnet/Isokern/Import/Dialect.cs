using System.Reflection;

namespace Isokern.Import;

/// <summary>What a library on top of this one changes in how a module's methods are read.</summary>
internal class Dialect
{
    public virtual string KernelName(MethodInfo method) => method.Name;

    public virtual KernelAttribute OptionsOf(MethodInfo method) => KernelAttribute.Of(method);

    /// <summary>Whether a parameter of this class takes no argument, and is there only to have its methods called.</summary>
    public virtual bool IsContext(Type type) => false;

    /// <summary>The name of the module's variable that stands for a static field, or null.</summary>
    public virtual string? VariableName(FieldInfo field) => null;

    /// <summary>Hears of each method and static field that the kernels are made from.</summary>
    public virtual void Observe(MemberInfo member) { }
}
