using System.Reflection;
using Isokern.Import;

namespace Cudafy.Translator;

/// <summary>Finds the marked members of some types, and tells Isokern's importer how to read them.</summary>
internal sealed class Translation : Dialect
{
    private const BindingFlags Own =
        BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly CudafyModule _module = new();
    private readonly Dictionary<FieldName, string> _constantNames = [];

    public static CudafyModule Of(Type[] types)
    {
        if (types.Length == 0) throw new CudafyCompileException("there are no types to translate");
        try
        {
            return new Translation().Run([.. types.SelectMany(WithNested).Distinct()], types[^1].Name);
        }
        catch (UnsupportedCodeException error)
        {
            throw new CudafyLanguageException(error, error.Message);
        }
        catch (ArgumentException error)
        {
            throw new CudafyCompileException(error, error.Message);
        }
    }

    /// <summary>A local function goes by the name that it has in the source.</summary>
    public static string NameOf(MethodInfo method) => method.Name.StartsWith('<') ? Names.Of(method).Split('.')[^1] : method.Name;

    public override string KernelName(MethodInfo method) => NameOf(method);

    // Fused unless the method says otherwise, because nvcc fuses.
    public override KernelAttribute OptionsOf(MethodInfo method)
    {
        KernelAttribute own = KernelAttribute.Of(method);
        bool namesMode = method.CustomAttributes.Where(attribute => attribute.AttributeType == typeof(KernelAttribute))
            .SelectMany(attribute => attribute.NamedArguments).Any(argument => argument.MemberName == nameof(own.Mode));
        return new KernelAttribute { Rank = 0, Checks = own.Checks && Compute.Checks, Mode = namesMode ? own.Mode : FloatMode.Fused };
    }

    public override bool IsContext(Type type) => type == typeof(GThread);

    public override string? VariableName(FieldInfo field) => IsConstantMemory(field) ? AddConstant(field) : null;

    public override void Observe(MemberInfo member)
    {
        _module.Checksums.Add(member);
        if (member is not FieldInfo field) return;
        _module.Checksums.AddLayout(field.FieldType);
        if (IsConstantMemory(field)) AddConstant(field);
        else if (field.IsInitOnly) _module.Checksums.AddValue(field);
    }

    private static bool IsMarked(MemberInfo member) => member.IsDefined(typeof(CudafyAttribute), inherit: false);

    private static bool IsConstantMemory(FieldInfo field) => field.IsStatic && field.FieldType.IsArray && IsMarked(field);

    private static IEnumerable<Type> WithNested(Type type) => type.GetNestedTypes(Own).Where(IsMarked).SelectMany(WithNested).Append(type);

    private static bool IsKernel(MethodInfo method) => method.GetCustomAttribute<CudafyAttribute>()!.CudafyType switch
    {
        eCudafyType.Global => true,
        eCudafyType.Auto => method is { IsStatic: true, ContainsGenericParameters: false } && method.ReturnType == typeof(void)
            && !method.GetParameters().Any(parameter => parameter.ParameterType.IsByRef || parameter.ParameterType.IsPointer),
        _ => false,
    };

    private CudafyModule Run(Type[] types, string name)
    {
        MethodInfo[] methods = [.. types.SelectMany(type => type.GetMethods(Own).Where(IsMarked).OrderBy(method => method.MetadataToken))];
        FieldInfo[] constants = [.. types.SelectMany(type => type.GetFields(Own).Where(IsConstantMemory).OrderBy(f => f.MetadataToken))];
        if (methods.Length + constants.Length == 0 && !types.Any(IsMarked))
            throw new CudafyCompileException($"nothing in {string.Join(" or ", types.Select(Names.Of))} has [Cudafy]");

        _module.Name = name;
        _module.Classes.AddRange(types.Select(type => type.ToString()));
        Array.ForEach(types, _module.Checksums.Add);
        Array.ForEach(constants, Observe);
        MethodInfo[] kernels = [.. methods.Where(IsKernel)];
        using (var compiled = KernelModule.Compile(kernels, this)) _module.SourceCode = compiled.Text;
        Array.ForEach(kernels, AddKernel);
        foreach (MethodInfo helper in methods.Except(kernels))
            _module.Functions.TryAdd(NameOf(helper), new(NameOf(helper), eKernelMethodType.Device, $"{helper.DeclaringType}", []));
        return _module;
    }

    private void AddKernel(MethodInfo method)
    {
        ParameterInfo[] passed = [.. method.GetParameters().Where(parameter => !IsContext(parameter.ParameterType))];
        foreach (ParameterInfo parameter in passed) _module.Checksums.AddLayout(parameter.ParameterType);
        KernelParameter[] parameters = [.. passed.Select(own => new KernelParameter($"{own.Name}", $"{own.ParameterType}"))];
        _module.Functions[NameOf(method)] = new(NameOf(method), eKernelMethodType.Global, $"{method.DeclaringType}", parameters);
    }

    private string AddConstant(FieldInfo field)
    {
        var key = FieldName.Of(field);
        if (_constantNames.TryGetValue(key, out string? known)) return known;
        if (field.GetValue(null) is not Array { Rank: <= 3, Length: > 0 } array || !PlainData.Holds(field.FieldType.GetElementType()!))
        {
            throw new CudafyCompileException(
                $"the constant memory \"{field.Name}\" must hold an array of plain data, of its full size and up to 3 dimensions");
        }
        string name = _module.Constants.ContainsKey(field.Name) ? $"{field.DeclaringType}.{field.Name}" : field.Name;
        _module.Constants[name] = new KernelConstantInfo(name, key, PlainData.ShapeOf(array));
        return _constantNames[key] = name;
    }
}
