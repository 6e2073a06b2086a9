using System.Reflection;

namespace Isokern;

public enum FloatMode
{
    /// <summary>Computes what is written.</summary>
    Exact,
    /// <summary>Rounds a * b + c once, in the same way on every device.</summary>
    Fused,
    /// <summary>Fused, and may use a GPU's approximations.</summary>
    Fast,
}

/// <summary>Sets the options of a lambda or a method, and of all that it calls. <see cref="KernelModule.Compile(Type)"/> takes the methods that have it.</summary>
[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class KernelAttribute : Attribute
{
    public FloatMode Mode { get; set; }
    /// <summary>Whether a bad index or a division by zero throws.</summary>
    public bool Checks { get; set; } = true;
    /// <summary>In a module, how many of the first parameters are the work item's indices.</summary>
    public int Rank { get; set; } = 1;

    internal static KernelAttribute Of(MethodInfo method) =>
        (method is System.Reflection.Emit.DynamicMethod ? null : method.GetCustomAttribute<KernelAttribute>()) ?? new KernelAttribute();
}
