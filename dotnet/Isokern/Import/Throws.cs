using System.Reflection;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>A `throw` fails the launch. The exception is never made: its type and its literal text go into the message.</summary>
internal static class Throws
{
    /// <summary>Asked of the instructions in a block that ends by throwing.</summary>
    public static bool StartsMakingException(MethodCode code, Instruction instruction) => instruction.Name switch
    {
        "throw" or "ldstr" or "box" or "newarr" => true,
        "newobj" or "call" or "callvirt" when code.MethodOf(instruction) is var method =>
            method.DeclaringType!.Name.EndsWith("InterpolatedStringHandler", StringComparison.Ordinal)
            || Made(method) is { IsValueType: false, IsByRef: false, IsPointer: false },
        _ => false,
    };

    public static DeadEnd Fail(Importer importer, MethodCode code, IEnumerable<Instruction> rest)
    {
        Type type = rest.Where(i => i.Name is "newobj" or "call" or "callvirt").Select(i => Made(code.MethodOf(i)))
            .LastOrDefault(made => made.IsSubclassOf(typeof(Exception))) ?? typeof(Exception);
        string text = string.Join("...", rest.Where(i => i.Name == "ldstr").Select(code.TextOf));
        ik_status status = type == typeof(IndexOutOfRangeException) ? ik_status.IK_ERROR_INDEX
            : type == typeof(DivideByZeroException) ? ik_status.IK_ERROR_DIVISION
            : type == typeof(OverflowException) ? ik_status.IK_ERROR_OVERFLOW
            : ik_status.IK_ERROR_KERNEL;
        return importer.Fail(status, $"threw {Names.Of(type)}{(text.Length == 0 ? "" : ": ")}{text}");
    }

    private static Type Made(MethodBase method) => method is MethodInfo function ? function.ReturnType : method.DeclaringType!;
}
