namespace Cudafy;

public enum eCudafyType
{
    /// <summary>A static method is a kernel if it returns nothing and takes nothing by reference.</summary>
    Auto,
    Device,
    Global,
    Struct,
    Constant,
}

/// <summary>Marks a kernel, or a static array that is constant memory. Helpers and structs may have it, and need not.</summary>
[AttributeUsage(
    AttributeTargets.Method | AttributeTargets.Field | AttributeTargets.Struct | AttributeTargets.Class | AttributeTargets.Enum)]
public sealed class CudafyAttribute(eCudafyType type) : Attribute
{
    public CudafyAttribute() : this(eCudafyType.Auto) { }

    public eCudafyType CudafyType { get; } = type;
}

/// <summary>Not needed: only what a kernel calls is translated.</summary>
[AttributeUsage(AttributeTargets.All)]
public sealed class CudafyIgnoreAttribute : Attribute;

[Flags]
public enum eCudafyAddressSpace { None = 0, Global = 1, Constant = 2, Shared = 4, Private = 8 }

/// <summary>Not needed: an array's kind of memory follows it into a helper.</summary>
[AttributeUsage(AttributeTargets.Parameter)]
public sealed class CudafyAddressSpaceAttribute(eCudafyAddressSpace qualifier) : Attribute
{
    public eCudafyAddressSpace Qualifier { get; } = qualifier;
}

public enum eCudafyInlineMode { Auto, No, Force }

/// <summary>Not needed: every helper is inlined.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class CudafyInlineAttribute(eCudafyInlineMode mode = eCudafyInlineMode.Auto) : Attribute
{
    public eCudafyInlineMode Mode { get; } = mode;
}
