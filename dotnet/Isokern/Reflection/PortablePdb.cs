using System.Text;

namespace Isokern.Reflection;

/// <summary>Reads sequence points. System.Reflection.Metadata would too, but netstandard2.1 lacks it.</summary>
internal sealed class PortablePdb
{
    private const int DocumentTable = 0x30, MethodTable = 0x31;
    private readonly byte[] _bytes;
    private readonly int _identity, _blobs, _blobIndexSize, _documentIndexSize, _documentSize, _documents, _methods, _methodCount;

    public PortablePdb(byte[] bytes)
    {
        _bytes = bytes;
        if (!bytes.AsSpan().StartsWith("BSJB"u8)) throw new InvalidDataException();
        Dictionary<string, int> streams = [];
        int at = 20 + Read(12, 4);
        for (int left = Read(at - 2, 2); left > 0; left--)
        {
            int length = bytes.AsSpan(at + 8).IndexOf((byte)0);
            streams[Encoding.ASCII.GetString(bytes, at + 8, length)] = Read(at, 4);
            at += 8 + ((length + 4) & ~3);
        }
        (_identity, _blobs) = (streams["#Pdb"], streams["#Blob"]);

        int tables = streams["#~"];
        int[] rows = new int[64];
        at = tables + 24;
        for (int table = 0; table < rows.Length; table++)
        {
            if ((bytes[tables + 8 + table / 8] >> (table % 8) & 1) == 0) continue;
            rows[table] = Read(at, 4);
            at += 4;
        }
        _blobIndexSize = (bytes[tables + 6] & 4) != 0 ? 4 : 2;
        _documentSize = 2 * _blobIndexSize + ((bytes[tables + 6] & 2) != 0 ? 8 : 4);
        _documentIndexSize = rows[DocumentTable] > ushort.MaxValue ? 4 : 2;
        (_documents, _methods, _methodCount) = (at, at + rows[DocumentTable] * _documentSize, rows[MethodTable]);
    }

    public Span<byte> Identity => _bytes.AsSpan(_identity, 16);

    public SourceLine[] LinesOf(int methodToken)
    {
        int row = (methodToken & 0xFFFFFF) - 1;
        if (row >= _methodCount) return [];
        int at = _methods + row * (_documentIndexSize + _blobIndexSize), document = Read(at, _documentIndexSize);
        Span<byte> points = Blob(Read(at + _documentIndexSize, _blobIndexSize));
        if (points.IsEmpty) return [];
        TakeUnsigned(ref points); // the locals' signature
        string file = DocumentName(document != 0 ? document : TakeUnsigned(ref points));

        List<SourceLine> lines = [];
        int offset = 0, line = 0;
        for (bool isFirst = true; !points.IsEmpty; isFirst = false)
        {
            int step = TakeUnsigned(ref points);
            if (step == 0 && !isFirst)
            {
                file = DocumentName(TakeUnsigned(ref points));
                continue;
            }
            offset += step;
            int height = TakeUnsigned(ref points), width = TakeUnsigned(ref points);
            if (height == 0 && width == 0) continue; // hidden
            line += lines.Count == 0 ? TakeUnsigned(ref points) : TakeSigned(ref points);
            TakeUnsigned(ref points); // the column
            lines.Add(new SourceLine(offset, file, line));
        }
        return [.. lines];
    }

    private static int TakeUnsigned(ref Span<byte> rest)
    {
        int size = rest[0] < 0x80 ? 1 : rest[0] < 0xC0 ? 2 : 4, value = rest[0] & (size == 1 ? 0x7F : 0x3F);
        for (int i = 1; i < size; i++) value = value << 8 | rest[i];
        rest = rest[size..];
        return value;
    }

    // The sign is rotated into the lowest bit.
    private static int TakeSigned(ref Span<byte> rest)
    {
        int bits = rest[0] < 0x80 ? 6 : rest[0] < 0xC0 ? 13 : 28, value = TakeUnsigned(ref rest);
        return (value >> 1) - ((value & 1) << bits);
    }

    private int Read(int at, int size) => size == 2 ? BitConverter.ToUInt16(_bytes, at) : BitConverter.ToInt32(_bytes, at);

    private Span<byte> Blob(int index)
    {
        Span<byte> rest = _bytes.AsSpan(_blobs + index);
        int length = TakeUnsigned(ref rest);
        return rest[..length];
    }

    private string DocumentName(int row)
    {
        Span<byte> name = Blob(Read(_documents + (row - 1) * _documentSize, _blobIndexSize));
        string separator = name[0] == 0 ? "" : ((char)name[0]).ToString();
        List<string> parts = [];
        for (name = name[1..]; !name.IsEmpty;) parts.Add(Encoding.UTF8.GetString(Blob(TakeUnsigned(ref name))));
        return string.Join(separator, parts);
    }
}
