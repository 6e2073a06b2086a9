namespace Isokern;

/// <summary>Work in one queue happens in order, and different queues may overlap. Uses of one array are ordered whatever their queues.</summary>
public sealed class DeviceQueue : IDisposable
{
    // Not thread-local, since a scope may hold an `await`.
    private static readonly AsyncLocal<DeviceQueue?> s_scoped = new();
    private readonly bool _isDefault;

    /// <summary>On the current device.</summary>
    public DeviceQueue() : this(Device.Current) { }

    public DeviceQueue(Device device)
    {
        Native.ik_queue_create(device.Handle, out ik_queue queue).Check();
        (Device, Handle) = (device, new QueueHandle(queue));
    }

    private DeviceQueue(Device device, ik_queue queue) => (Device, Handle, _isDefault) = (device, new QueueHandle(queue), true);

    public Device Device { get; }

    /// <summary>What <see cref="Compute.Device"/> has chosen.</summary>
    internal static DeviceQueue? ForProcess { get; set; }
    /// <summary>Null for the library's own default.</summary>
    internal static DeviceQueue? Current => s_scoped.Value ?? ForProcess;
    internal QueueHandle Handle { get; }

    /// <summary>Sends the caller's work here, and that of the tasks it starts, until the result is disposed.</summary>
    public IDisposable Use()
    {
        var scope = new Scope(s_scoped.Value);
        s_scoped.Value = this;
        return scope;
    }

    public void Synchronize()
    {
        using Lease queue = Handle.Borrow();
        Native.ik_queue_synchronize(queue).Check();
    }

    public Task SynchronizeAsync() => Task.Run(Synchronize);

    /// <summary>The moment when the work that it has been given so far is done.</summary>
    public DeviceEvent Record()
    {
        using Lease queue = Handle.Borrow();
        Native.ik_event_record(queue, out ik_event moment).Check();
        return new DeviceEvent(moment);
    }

    /// <summary>Its later work starts after the event.</summary>
    public void WaitFor(DeviceEvent moment)
    {
        using Lease queue = Handle.Borrow(), other = moment.Handle.Borrow();
        Native.ik_queue_wait(queue, other).Check();
    }

    /// <summary>Its work still finishes.</summary>
    public void Dispose()
    {
        if (!_isDefault) Handle.Dispose();
    }

    internal static DeviceQueue DefaultOf(Device device)
    {
        Native.ik_queue_default(device.Handle, out ik_queue queue).Check();
        return new DeviceQueue(device, queue);
    }

    /// <summary>Makes the current queue this thread's choice too, for the calls that name none.</summary>
    internal readonly struct Choice : IDisposable
    {
        private readonly Lease _chosen;
        private readonly ik_queue _previous;

        public Choice()
        {
            _chosen = Current?.Handle.Borrow() ?? default;
            _previous = Native.ik_queue_choose(_chosen);
        }

        public void Dispose()
        {
            Native.ik_queue_choose(_previous);
            _chosen.Dispose();
        }
    }

    private sealed class Scope(DeviceQueue? outer) : IDisposable
    {
        public void Dispose() => s_scoped.Value = outer;
    }
}

/// <summary>A moment in a <see cref="DeviceQueue"/>.</summary>
public sealed class DeviceEvent : IDisposable
{
    internal DeviceEvent(ik_event moment) => Handle = new EventHandle(moment);

    public unsafe bool IsDone
    {
        get
        {
            using Lease moment = Handle.Borrow();
            int isDone;
            Native.Raw.ik_event_query(moment, &isDone).Check();
            return isDone != 0;
        }
    }

    internal EventHandle Handle { get; }

    public void Wait()
    {
        using Lease moment = Handle.Borrow();
        Native.ik_event_wait(moment).Check();
    }

    public Task WaitAsync() => Task.Run(Wait);

    /// <summary>Waits for both, which must be of one device.</summary>
    public unsafe double SecondsSince(DeviceEvent start)
    {
        using Lease first = start.Handle.Borrow(), last = Handle.Borrow();
        double seconds;
        Native.Raw.ik_event_elapsed(first, last, &seconds).Check();
        return seconds;
    }

    public void Dispose() => Handle.Dispose();
}
