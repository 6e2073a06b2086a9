using Isokern.Reflection;
using static Isokern.Interop.ik_distribution_kind;

namespace Isokern;

/// <summary>
/// Makes arrays of random numbers, which are the same on every device. Each array takes the seed's next stream, so its
/// numbers do not depend on how long the earlier ones were. It is not for cryptography.
/// </summary>
public sealed unsafe class DeviceRandom(ulong seed, ulong firstStream = 0)
{
    private long _nextStream = (long)firstStream;

    /// <summary>In [low, high). T is float or double.</summary>
    public DeviceArray<T> Uniform<T>(long count, double low = 0, double high = 1) where T : unmanaged => Reals<T>(count, IK_RANDOM_UNIFORM, low, high);

    public DeviceArray<T> Normal<T>(long count, double mean = 0, double deviation = 1) where T : unmanaged => Reals<T>(count, IK_RANDOM_NORMAL, mean, deviation);

    public DeviceArray<T> Exponential<T>(long count, double rate = 1) where T : unmanaged => Reals<T>(count, IK_RANDOM_EXPONENTIAL, rate, 0);

    public DeviceArray<T> Gamma<T>(long count, double shape, double scale = 1) where T : unmanaged => Reals<T>(count, IK_RANDOM_GAMMA, shape, scale);

    public DeviceArray<long> Poisson(long count, double mean)
    {
        var distribution = new ik_distribution { kind = IK_RANDOM_POISSON, type = IK_F64 };
        distribution.parameters[0] = mean;
        return Draw<long>(count, distribution);
    }

    /// <summary>In [low, high), with no bias.</summary>
    public DeviceArray<int> Integers(long count, int low, int high) => Draw<int>(count, new() { kind = IK_RANDOM_INTEGER, type = IK_I32, low = low, high = high });

    /// <inheritdoc cref="Integers(long, int, int)"/>
    public DeviceArray<long> Integers(long count, long low, long high) => Draw<long>(count, new() { kind = IK_RANDOM_INTEGER, type = IK_I64, low = low, high = high });

    /// <summary>T is an integer of 32 or 64 bits.</summary>
    public DeviceArray<T> Bits<T>(long count) where T : unmanaged => Draw<T>(count, new() { kind = IK_RANDOM_BITS, type = NumberType<T>.Value });

    private DeviceArray<T> Reals<T>(long count, ik_distribution_kind kind, double first, double second) where T : unmanaged
    {
        if (!NumberType<T>.Value.IsFloat()) throw new ArgumentException($"this distribution gives float or double, and not {Names.Of(typeof(T))}");
        var distribution = new ik_distribution { kind = kind, type = NumberType<T>.Value };
        distribution.parameters[0] = first;
        distribution.parameters[1] = second;
        return Draw<T>(count, distribution);
    }

    private DeviceArray<T> Draw<T>(long count, ik_distribution distribution) where T : unmanaged
    {
        var result = new DeviceArray<T>(count);
        var draws = new ik_draws { seed = seed, stream = (ulong)(Interlocked.Increment(ref _nextStream) - 1) };
        using var queue = new DeviceQueue.Choice();
        using Lease array = result.Handle.Borrow();
        Native.Raw.ik_random_fill(array, &distribution, &draws, null).Check();
        return result;
    }
}
