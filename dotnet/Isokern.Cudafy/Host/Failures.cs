namespace Cudafy.Host;

internal static class Failures
{
    /// <summary>A kernel's bad index or division throws what it would on the host. All else is a CudafyHostException.</summary>
    public static void CheckOnHost(this ik_status status)
    {
        try
        {
            status.Check();
        }
        catch (Exception error) when (error is not (IndexOutOfRangeException or ArithmeticException))
        {
            throw new CudafyHostException(error, error.Message);
        }
    }

    public static void RequireRange(long offset, long count, long length, string what)
    {
        if (offset < 0 || count < 0 || count > length - offset)
            throw new CudafyHostException($"{count} elements at {offset} do not lie within {what}, which has {length}");
    }

    public static void RequireSameShape(int[] source, int[] destination)
    {
        if (source.SequenceEqual(destination)) return;
        throw new CudafyHostException($"cannot copy {string.Join(" by ", source)} elements to an array of "
            + $"{string.Join(" by ", destination)}; to copy a part, give offsets and a count");
    }

    /// <summary>The bytes of an array of that shape.</summary>
    public static long SizeOf(int[] shape, int elementSize) =>
        shape.Min() >= 0 && shape.Aggregate((double)elementSize, (product, extent) => product * extent) < 1L << 62
            ? shape.Aggregate((long)elementSize, (product, extent) => product * extent)
            : throw new CudafyHostException($"an array cannot have {string.Join(" by ", shape)} elements");
}
