// Blurs a grey picture and spreads its levels evenly: Equalise [INPUT.pgm] OUTPUT.pgm
using Isokern;

if (args.Length is not (1 or 2))
{
    Console.Error.WriteLine("usage: Equalise [INPUT.pgm] OUTPUT.pgm");
    return 2;
}
try
{
    using DeviceArray2D<byte> picture = args.Length == 2 ? DeviceArray.From(Pgm.Read(args[0])) : Filters.FaintRings(600, 800);
    using DeviceArray2D<byte> blurred = Filters.Blur(picture);
    Console.WriteLine($"levels {blurred.Min()} to {blurred.Max()} before, on {Device.Current.Name}");
    Filters.Equalise(blurred);
    Console.WriteLine($"levels {blurred.Min()} to {blurred.Max()} after");
    Pgm.Write(args[^1], blurred.ToRectangularArray());
    return 0;
}
catch (Exception error) when (error is IOException or InvalidDataException or UnauthorizedAccessException)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
