using System.Globalization;
using System.Text;

namespace Cudafy;

/// <summary>
/// A .cdfy file, which is UTF-8. It has a line with the version, a line with the SHA-256 of all that follows, records whose
/// fields are separated by tabs, an empty line, and the IR. Every version that was ever written must stay readable.
/// </summary>
internal static class ModuleFormat
{
    private const string Signature = "isokern-cudafy ";
    private const int Version = 1;

    public static byte[] Write(CudafyModule module)
    {
        IEnumerable<string[]> records =
        [
            ["name", Uri.EscapeDataString(module.Name)],
            .. module.Classes.Select(name => new[] { "class", name }),
            .. module.Checksums.Assemblies.Select(assembly => new[] { "assembly", assembly.Key, assembly.Value }),
            .. module.Checksums.Values.Select(value => new[] { "value", value.Key.Owner, value.Key.Name, value.Value }),
            .. module.Constants.Values.Select(Record),
            .. module.Functions.Values.Select(Record),
        ];
        string body = $"{string.Join("\n", records.Select(fields => string.Join("\t", fields)))}\n\n{module.SourceCode}";
        return Encoding.UTF8.GetBytes($"{Signature}{Version}\n{Hash(body)}\n{body}");
    }

    public static CudafyModule Read(byte[] bytes, string origin)
    {
        // Version control may have changed the ends of its lines, and an editor may have added a byte order mark.
        string text = Encoding.UTF8.GetString(bytes).TrimStart('\uFEFF').Replace("\r\n", "\n");
        if (!text.StartsWith(Signature, StringComparison.Ordinal))
        {
            throw new CudafyException(text.StartsWith('<')
                ? $"{origin} is XML, as CUDAfy.NET's own modules are, which cannot be read; translate the kernels again"
                : $"{origin} is not a saved CudafyModule");
        }
        string[] parts = text[Signature.Length..].Split('\n', 3);
        if (int.TryParse(parts[0], NumberStyles.None, CultureInfo.InvariantCulture, out int version) && version > Version)
            throw new CudafyException($"{origin} has the format {version}, and this release of Isokern reads up to {Version}");
        if (version == 0 || parts is not [_, var checksum, var body] || Hash(body) != checksum)
            throw new CudafyException($"{origin} is damaged: its contents do not match its checksum");

        if (body.Split("\n\n", 2) is not [var records, var code]) throw new CudafyException($"{origin} is damaged: it has no code");
        var module = new CudafyModule { SourceCode = code };
        if (Array.Find(records.Split('\n'), line => !TryAdd(module, line.Split('\t'))) is string unknown)
            throw new CudafyException($"{origin} is damaged: it has the line \"{unknown}\"");
        return module;
    }

    private static string Hash(string text) => Checksums.Hash(Encoding.UTF8.GetBytes(text));

    private static string[] Record(KernelConstantInfo constant) =>
        ["constant", constant.Name, constant.Field.Owner, constant.Field.Name, .. constant.Shape.Select(extent => $"{extent}")];

    private static string[] Record(KernelMethodInfo function) =>
    [
        function.MethodType == eKernelMethodType.Global ? "kernel" : "helper",
        function.Name,
        function.Owner,
        .. function.Parameters.SelectMany(parameter => new[] { parameter.Name, parameter.TypeName }),
    ];

    private static bool TryAdd(CudafyModule module, string[] record)
    {
        switch (record)
        {
            case ["name", var name]:
                module.Name = Uri.UnescapeDataString(name);
                return true;
            case ["class", var name]:
                module.Classes.Add(name);
                return true;
            case ["assembly", var name, var checksum]:
                return module.Checksums.Assemblies.TryAdd(name, checksum);
            case ["value", var owner, var field, var checksum]:
                return module.Checksums.Values.TryAdd(new FieldName(owner, field), checksum);
            case ["constant", var name, var owner, var field, _, ..]:
                int[] shape = [.. record.Skip(4).Select(extent => int.TryParse(extent, out int length) ? length : -1)];
                return shape.Min() >= 0 && module.Constants.TryAdd(name, new KernelConstantInfo(name, new FieldName(owner, field), shape));
            case ["kernel" or "helper", var name, var owner, ..] when record.Length % 2 == 1:
                var parameters = new KernelParameter[(record.Length - 3) / 2];
                for (int i = 0; i < parameters.Length; i++) parameters[i] = new KernelParameter(record[3 + 2 * i], record[4 + 2 * i]);
                eKernelMethodType type = record[0] == "kernel" ? eKernelMethodType.Global : eKernelMethodType.Device;
                return module.Functions.TryAdd(name, new KernelMethodInfo(name, type, owner, parameters));
            default:
                return false;
        }
    }
}
