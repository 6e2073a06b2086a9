using System.Runtime.CompilerServices;
using System.Security;

namespace Cudafy.Translator;

/// <summary>Reads the IL of [Cudafy] methods. No platform or architecture changes the module, which runs on every device.</summary>
public static class CudafyTranslator
{
    /// <summary>It has no effect: each device makes its own code from the one module.</summary>
    public static eLanguage Language { get; set; }
    /// <summary>It has no effect: errors name their lines whenever the assembly has portable symbols.</summary>
    public static bool GenerateDebug { get; set; }

    /// <summary>Translates the calling class.</summary>
    [MethodImpl(MethodImplOptions.NoInlining), DynamicSecurityMethod]
    public static CudafyModule Cudafy() => Translation.Of([Callers.Class()]);

    /// <inheritdoc cref="Cudafy()"/>
    [MethodImpl(MethodImplOptions.NoInlining), DynamicSecurityMethod]
    public static CudafyModule Cudafy(eArchitecture arch) => Translation.Of([Callers.Class()]);

    /// <inheritdoc cref="Cudafy()"/>
    [MethodImpl(MethodImplOptions.NoInlining), DynamicSecurityMethod]
    public static CudafyModule Cudafy(ePlatform platform) => Translation.Of([Callers.Class()]);

    /// <inheritdoc cref="Cudafy()"/>
    [MethodImpl(MethodImplOptions.NoInlining), DynamicSecurityMethod]
    public static CudafyModule Cudafy(ePlatform platform, eArchitecture arch) => Translation.Of([Callers.Class()]);

    /// <summary>Translates the object's class.</summary>
    public static CudafyModule Cudafy(object o) => Translation.Of([o as Type ?? o.GetType()]);

    /// <summary>Translates the types, and those nested in them that have [Cudafy]. A null among them is passed over.</summary>
    /// <exception cref="CudafyLanguageException"/>
    /// <exception cref="CudafyCompileException"/>
    public static CudafyModule Cudafy(params Type?[] types) => Translation.Of([.. types.OfType<Type>()]);

    /// <inheritdoc cref="Cudafy(Type[])"/>
    public static CudafyModule Cudafy(eArchitecture arch, params Type?[] types) => Cudafy(types);

    /// <inheritdoc cref="Cudafy(Type[])"/>
    public static CudafyModule Cudafy(ePlatform platform, eArchitecture arch, params Type?[] types) => Cudafy(types);
}
