using System.Reflection;

namespace Cudafy;

public enum eKernelMethodType
{
    /// <summary>A kernel, which the host can launch.</summary>
    Global,
    /// <summary>A helper of kernels.</summary>
    Device,
}

public sealed class KernelMethodInfo
{
    internal KernelMethodInfo(string name, eKernelMethodType methodType, string owner, KernelParameter[] parameters) =>
        (Name, MethodType, Owner, Parameters) = (name, methodType, owner, parameters);

    public string Name { get; }
    public eKernelMethodType MethodType { get; }

    /// <summary>The full name of its class.</summary>
    internal string Owner { get; }
    /// <summary>Those that take an argument at a launch.</summary>
    internal KernelParameter[] Parameters { get; }

    public override string ToString() => Name;
}

/// <summary>The type goes by its full name, since the program that loads a module need not have the kernel's assembly.</summary>
internal sealed record KernelParameter(string Name, string TypeName);

public sealed class KernelConstantInfo
{
    internal KernelConstantInfo(string name, FieldName field, int[] shape) => (Name, Field, Shape) = (name, field, shape);

    public string Name { get; }

    internal FieldName Field { get; }
    internal int[] Shape { get; }

    public int GetTotalLength() => Shape.Aggregate(1, (a, b) => a * b);

    public override string ToString() => Name;
}

/// <summary>A static field, in a form that can be saved.</summary>
internal sealed record FieldName(string Owner, string Name)
{
    public static FieldName Of(FieldInfo field) => new(field.DeclaringType!.AssemblyQualifiedName!, field.Name);

    /// <summary>Null if this program has no such field.</summary>
    public FieldInfo? Find() => Type.GetType(Owner, name => Checksums.FindAssembly(name.Name!), null, throwOnError: false)
        ?.GetField(Name, BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic);
}
