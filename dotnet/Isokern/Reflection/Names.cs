using System.Reflection;

namespace Isokern.Reflection;

/// <summary>Names as the user wrote them, without the compiler's disguises.</summary>
internal static class Names
{
    public static string Of(Type type)
    {
        if (type.IsArray) return $"{Of(type.GetElementType()!)}[{new string(',', type.GetArrayRank() - 1)}]";
        if (type.IsPrimitive && type != typeof(char)) return NumberTypes.Of(type).Keyword();
        string name = type.Name.Split('`')[0];
        return type.IsGenericType && type.Name.Contains('`') ? $"{name}<{string.Join(", ", type.GetGenericArguments().Select(Of))}>" : name;
    }

    /// <summary>A lambda takes the name of the method that holds it.</summary>
    public static string Of(MethodBase method)
    {
        Type? owner = method.DeclaringType;
        while (owner is { DeclaringType: not null } && owner.Name.StartsWith('<')) owner = owner.DeclaringType;
        string name = method.Name;
        if (name.Split("g__") is [_, var local]) name = local.Split('|')[0];
        else if (name.StartsWith('<')) name = Undisguised(name);
        else if (name.StartsWith("get_", StringComparison.Ordinal) || name.StartsWith("set_", StringComparison.Ordinal)) name = name[4..];
        return owner is null ? name : method.IsConstructor ? $"new {Of(owner)}" : $"{Of(owner)}.{name}";
    }

    public static string Of(FieldInfo field) => field.Name.StartsWith('<') ? Undisguised(field.Name) : field.Name;

    /// <summary>Whether it comes with the runtime, so that its insides are not the user's concern.</summary>
    public static bool IsOfRuntime(MemberInfo member) =>
        member.Module.Assembly == typeof(object).Assembly
        || (member as Type ?? member.DeclaringType)?.Namespace is string space && ($"{space}.".StartsWith("System.", StringComparison.Ordinal) || space == "Microsoft.CSharp.RuntimeBinder");

    private static string Undisguised(string name) => name.TrimStart('<').Split('>')[0];
}
