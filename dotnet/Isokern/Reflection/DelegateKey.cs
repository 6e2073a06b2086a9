using System.Reflection;
using System.Reflection.Emit;

namespace Isokern.Reflection;

/// <summary>Equal for two delegates that run the same code, whatever they have captured.</summary>
internal readonly record struct DelegateKey(nint Code, nint Detail, Type? TargetType)
{
    // Delegate.Method allocates for each new delegate, and so does the test for a combined one. Two of its fields tell as much.
    private static readonly Func<Delegate, nint> s_code = FieldReader("_methodPtr") ?? (body => body.Method.MethodHandle.Value);
    private static readonly Func<Delegate, nint> s_detail = FieldReader("_methodPtrAux") ?? (body => body.GetInvocationList().Length);

    public static DelegateKey Of(Delegate body) => new(s_code(body), s_detail(body), body.Target?.GetType());

    private static Func<Delegate, nint>? FieldReader(string name)
    {
        if (typeof(Delegate).GetField(name, BindingFlags.Instance | BindingFlags.NonPublic) is not FieldInfo field) return null;
        var method = new DynamicMethod(name, typeof(nint), [typeof(Delegate)], typeof(DelegateKey).Module, skipVisibility: true);
        ILGenerator code = method.GetILGenerator();
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(OpCodes.Ldfld, field);
        code.Emit(OpCodes.Ret);
        return (Func<Delegate, nint>)method.CreateDelegate(typeof(Func<Delegate, nint>));
    }
}
