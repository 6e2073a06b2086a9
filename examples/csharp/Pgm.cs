using System.Text;
using System.Text.RegularExpressions;

/// <summary>Netpbm's binary grey pictures, with a byte for each pixel.</summary>
internal static class Pgm
{
    public static byte[,] Read(string path)
    {
        byte[] file = File.ReadAllBytes(path);
        Match header = Regex.Match(Encoding.Latin1.GetString(file, 0, Math.Min(file.Length, 4096)), @"^P5(?:(?:\s|#.*\n)+([1-9][0-9]{0,4})){2}(?:\s|#.*\n)+255\s");
        int[] sizes = [.. header.Groups[1].Captures.Select(size => int.Parse(size.Value))];
        if (sizes is not [int columns, int rows] || file.Length - header.Length < (long)rows * columns)
            throw new InvalidDataException($"{path} is not a whole binary PGM file with 256 levels");
        byte[,] pixels = new byte[rows, columns];
        Buffer.BlockCopy(file, header.Length, pixels, 0, pixels.Length);
        return pixels;
    }

    public static void Write(string path, byte[,] pixels) =>
        File.WriteAllBytes(path, [.. Encoding.ASCII.GetBytes($"P5\n{pixels.GetLength(1)} {pixels.GetLength(0)}\n255\n"), .. pixels.Cast<byte>()]);
}
