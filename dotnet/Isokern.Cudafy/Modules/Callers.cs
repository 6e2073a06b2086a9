using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Cudafy
{
    /// <summary>Several methods default to the class that calls them.</summary>
    internal static class Callers
    {
        /// <summary>Call it straight from the public method, which needs NoInlining and DynamicSecurityMethod.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static Type Class()
        {
            Type? type = new StackFrame(2).GetMethod()?.DeclaringType;
            // A lambda or an async method lives in a class that the compiler made.
            while (type is not null && type.Name.StartsWith('<')) type = type.DeclaringType;
            return type ?? throw new CudafyException("the calling class is unknown; use the overload that takes types or a file name");
        }
    }
}

namespace System.Security
{
    /// <summary>The compiler knows this name. The runtime then keeps the caller's frame, with no inlining and no tail call.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class DynamicSecurityMethodAttribute : Attribute;
}
