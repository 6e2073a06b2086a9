using System.Diagnostics;

namespace Cudafy.Host;

// Streams and the timer. A stream is known by a number, and is made at its first use.
public abstract partial class GPGPU
{
    private const int DefaultStream = 0;
    private readonly Dictionary<int, DeviceQueue> _streams = [];
    private Stopwatch? _timer;

    public void CreateStream(int streamId)
    {
        using Turn turn = TakeTurn();
        Stream(streamId);
    }

    /// <summary>Stream 0 stands for all of them.</summary>
    public void SynchronizeStream(int streamId = 0)
    {
        using Turn turn = TakeTurn();
        if (streamId <= DefaultStream) Synchronize();
        else Finish(Existing(streamId));
    }

    public void Synchronize()
    {
        using Turn turn = TakeTurn();
        Native.ik_device_synchronize(Device.Handle).CheckOnHost();
    }

    /// <summary>Its work finishes first.</summary>
    public void DestroyStream(int streamId)
    {
        using Turn turn = TakeTurn();
        SynchronizeStream(streamId);
        if (_streams.Remove(streamId, out DeviceQueue? stream)) stream.Dispose();
    }

    public void DestroyStreams()
    {
        using Turn turn = TakeTurn();
        foreach (int streamId in _streams.Keys.ToArray()) DestroyStream(streamId);
    }

    /// <summary>Waits for the device, so that earlier work is not counted.</summary>
    public void StartTimer()
    {
        Synchronize();
        _timer = Stopwatch.StartNew();
    }

    /// <summary>Waits for every stream, and gives the milliseconds since <see cref="StartTimer"/>.</summary>
    public float StopTimer()
    {
        Stopwatch timer = _timer ?? throw new CudafyHostException("StopTimer needs a StartTimer before it");
        Synchronize();
        return (float)timer.Elapsed.TotalMilliseconds;
    }

    private static void Finish(DeviceQueue stream)
    {
        using Lease queue = stream.Handle.Borrow();
        Native.ik_queue_synchronize(queue).CheckOnHost();
    }

    private DeviceQueue Existing(int streamId) =>
        _streams.GetValueOrDefault(streamId) ?? throw new CudafyHostException($"stream {streamId} was never used, or has been destroyed");

    private DeviceQueue Stream(int streamId) =>
        streamId <= DefaultStream ? Device.DefaultQueue
        : _streams.TryGetValue(streamId, out DeviceQueue? known) ? known
        : _streams[streamId] = new DeviceQueue(Device);
}
