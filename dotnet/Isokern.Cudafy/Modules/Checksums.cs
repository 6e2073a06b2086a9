using System.Reflection;
using System.Security.Cryptography;
using System.Text;

namespace Cudafy;

/// <summary>What a module was made from: assemblies, and the static readonly values that became part of its code.</summary>
internal sealed class Checksums
{
    public SortedDictionary<string, string> Assemblies { get; } = new(StringComparer.Ordinal);
    public Dictionary<FieldName, string> Values { get; } = [];

    public static string Hash(byte[] bytes)
    {
        using var hasher = SHA256.Create();
        return string.Concat(hasher.ComputeHash(bytes).Select(part => $"{part:x2}"));
    }

    public static Assembly? FindAssembly(string name)
    {
        try
        {
            return Loaded(name).FirstOrDefault() ?? Assembly.Load(new AssemblyName { Name = name });
        }
        catch (Exception error) when (error is IOException or BadImageFormatException)
        {
            return null;
        }
    }

    public void Add(MemberInfo member)
    {
        if (IsOfLibrary(member)) return;
        Assemblies[member.Module.Assembly.GetName().Name!] = Of(member.Module.Assembly);
    }

    /// <summary>Adds all that decides how the type lies in memory.</summary>
    public void AddLayout(Type type)
    {
        if (type.HasElementType)
        {
            AddLayout(type.GetElementType()!);
            return;
        }
        Add(type);
        foreach (FieldInfo field in Layout.Of(type).Fields.Where(field => field.FieldType.IsValueType)) AddLayout(field.FieldType);
    }

    public void AddValue(FieldInfo field)
    {
        if (!IsOfLibrary(field) && !Values.ContainsKey(FieldName.Of(field))) Values[FieldName.Of(field)] = Of(field);
    }

    /// <summary>What differs in this program, or null.</summary>
    public string? FindChange(bool absenceCounts)
    {
        foreach ((string name, string checksum) in Assemblies)
        {
            if (FindAssembly(name) is null)
            {
                if (absenceCounts) return $"the assembly {name} is absent";
            }
            else if (!Loaded(name).Any(assembly => Of(assembly) == checksum))
            {
                return $"the assembly {name} has changed";
            }
        }
        return Values.Where(value => value.Key.Find() is FieldInfo field && Of(field) != value.Value)
            .Select(value => $"the value of {value.Key.Name} has changed").FirstOrDefault();
    }

    // A module outlives the release of Isokern, and of .NET, that made it.
    private static bool IsOfLibrary(MemberInfo member) =>
        Names.IsOfRuntime(member) || member.Module == typeof(Checksums).Module || member.Module == typeof(Compute).Module;

    private static IEnumerable<Assembly> Loaded(string name) =>
        AppDomain.CurrentDomain.GetAssemblies().Where(assembly => assembly.GetName().Name == name);

    // The compiler derives it from the contents, and it needs no file to read.
    private static string Of(Assembly assembly) => assembly.ManifestModule.ModuleVersionId.ToString();

    private static string Of(FieldInfo field) => Hash(Encoding.UTF8.GetBytes(Describe(field.GetValue(null), [])));

    // By field and not by byte, since a struct's padding is arbitrary.
    private static string Describe(object? value, List<object> enclosing)
    {
        if (value is null || enclosing.Exists(outer => ReferenceEquals(outer, value))) return "";
        Type type = value.GetType();
        if (type.IsPrimitive) return Convert.ToBase64String(Layout.Of(type).BytesOf(value));
        string Inner(object? part) => Describe(part, [.. enclosing, value]);
        if (value is Array array)
        {
            string contents = type.GetElementType() is { IsPrimitive: true } element && array.Rank <= 3
                ? Convert.ToBase64String(PlainData.Of(element).BytesOfElements(array))
                : string.Join(",", array.Cast<object?>().Select(Inner));
            return $"[{string.Join(",", PlainData.ShapeOf(array))}:{contents}]";
        }
        if (value is Delegate function) return $"{function.Method.Name}({Inner(function.Target)})";
        if (!type.IsValueType && Names.IsOfRuntime(type)) return "";
        List<FieldInfo> fields = [];
        for (Type? level = type; level is not null; level = level.BaseType)
        {
            const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
            fields.AddRange(level.GetFields(Own).Where(field => type.IsValueType || field.IsInitOnly).OrderBy(f => f.MetadataToken));
        }
        return $"{type.Name}({string.Join(",", fields.Where(f => !f.FieldType.IsPointer).Select(f => Inner(f.GetValue(value))))})";
    }
}
