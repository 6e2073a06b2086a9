using System.Collections.Concurrent;
using System.IO.Compression;
using System.Reflection;

namespace Isokern.Reflection;

/// <summary>The line that the IL from an offset on was compiled from.</summary>
internal sealed record SourceLine(int Offset, string File, int Line);

/// <summary>Finds an assembly's portable symbols, inside it or beside it.</summary>
internal static class Symbols
{
    private const int CodeViewEntry = 2, EmbeddedEntry = 17;
    private static readonly ConcurrentDictionary<Module, PortablePdb?> s_known = new();

    /// <summary>Empty if there are no symbols.</summary>
    public static SourceLine[] LinesOf(MethodBase method) =>
        Names.IsOfRuntime(method) ? [] : Leniently(() => s_known.GetOrAdd(method.Module, Open)?.LinesOf(method.MetadataToken)) ?? [];

    // Symbols only improve messages, so damaged ones are the same as none.
    private static T? Leniently<T>(Func<T?> read) where T : class
    {
        try
        {
            return read();
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException or InvalidDataException or ArgumentException
            or IndexOutOfRangeException or OverflowException or KeyNotFoundException)
        {
            return null;
        }
    }

    private static PortablePdb? Open(Module module) => Leniently(() =>
    {
        string path = module.FullyQualifiedName;
        if (!File.Exists(path)) return null;
        byte[] image = File.ReadAllBytes(path);
        Dictionary<int, ArraySegment<byte>> entries = DebugEntries(image);
        if (entries.TryGetValue(EmbeddedEntry, out ArraySegment<byte> packed))
        {
            using var unpacked = new MemoryStream();
            using var inflater = new DeflateStream(new MemoryStream(packed[8..].ToArray()), CompressionMode.Decompress);
            inflater.CopyTo(unpacked);
            return new PortablePdb(unpacked.ToArray());
        }
        string beside = Path.ChangeExtension(path, ".pdb");
        if (!entries.TryGetValue(CodeViewEntry, out ArraySegment<byte> reference) || !File.Exists(beside)) return null;
        var symbols = new PortablePdb(File.ReadAllBytes(beside));
        // Those of another build would name the wrong lines.
        return symbols.Identity.SequenceEqual(reference.AsSpan(4, 16)) ? symbols : null;
    });

    // The data of each kind of entry in a PE file's debug directory.
    private static Dictionary<int, ArraySegment<byte>> DebugEntries(byte[] image)
    {
        int Word(int at) => BitConverter.ToInt32(image, at);
        int Half(int at) => BitConverter.ToUInt16(image, at);
        int header = Word(0x3C), optional = header + 24, sections = optional + Half(header + 20);
        int directory = optional + (Half(optional) == 0x20B ? 112 : 96) + 6 * 8;
        Dictionary<int, ArraySegment<byte>> entries = [];
        for (int section = sections; section < sections + 40 * Half(header + 6); section += 40)
        {
            int within = Word(directory) - Word(section + 12);
            if (within < 0 || within >= Word(section + 8)) continue;
            int first = Word(section + 20) + within;
            for (int entry = first; entry < first + Word(directory + 4); entry += 28)
                entries.TryAdd(Word(entry + 12), new ArraySegment<byte>(image, Word(entry + 24), Word(entry + 16)));
        }
        return entries;
    }
}
