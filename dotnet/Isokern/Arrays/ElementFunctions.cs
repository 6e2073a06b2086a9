using System.Collections.Concurrent;
using Isokern.Import;
using Isokern.Reflection;

namespace Isokern;

internal static class ElementFunctions
{
    private static readonly ConcurrentDictionary<(DelegateKey, bool HasChecks), (System.Reflection.MethodInfo, IrModuleHandle Module)> s_unchanging = new();

    /// <summary>The function's code, with what it has captured as it is now.</summary>
    public static IrModuleHandle Of(Delegate function)
    {
        var key = (DelegateKey.Of(function ?? throw new ArgumentNullException(nameof(function))), Compute.Checks);
        if (s_unchanging.TryGetValue(key, out var known)) return known.Module;
        var lessons = new Lessons();
        return Importer.Attempt(() =>
        {
            var values = new FrozenValues(lessons, function.Target);
            IrModuleHandle module = Signatures.OfElementFunction(function, values, lessons);
            if (!values.MayChange) s_unchanging[key] = (function.Method, module);
            return module;
        });
    }
}
