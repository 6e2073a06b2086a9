#if !NET
namespace System.Runtime.CompilerServices;

// Records need it, and netstandard2.1 lacks it.
internal static class IsExternalInit;
#endif
