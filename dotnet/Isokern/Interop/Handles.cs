using System.Runtime.InteropServices;

namespace Isokern.Interop;

/// <summary>Each native object keeps alive the others that it needs, so handles may be finalised in any order.</summary>
internal abstract class NativeHandle : SafeHandle
{
    protected NativeHandle(IntPtr pointer) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(pointer);

    public override bool IsInvalid => handle == IntPtr.Zero;
    protected abstract string Owner { get; }

    /// <summary>Until the lease ends, neither the collector nor another thread's Dispose can release the object.</summary>
    public Lease Borrow()
    {
        bool isHeld = false;
        try
        {
            DangerousAddRef(ref isHeld);
        }
        catch (ObjectDisposedException)
        {
            throw new ObjectDisposedException(Owner);
        }
        return new Lease(this);
    }
}

/// <summary>The default one stands for a null pointer.</summary>
internal readonly struct Lease(NativeHandle? handle) : IDisposable
{
    private IntPtr Pointer => handle?.DangerousGetHandle() ?? IntPtr.Zero;

    public static implicit operator ik_array(Lease lease) => new(lease.Pointer);
    public static implicit operator ik_module(Lease lease) => new(lease.Pointer);
    public static implicit operator ik_kernel(Lease lease) => new(lease.Pointer);
    public static implicit operator ik_queue(Lease lease) => new(lease.Pointer);
    public static implicit operator ik_event(Lease lease) => new(lease.Pointer);

    public void Dispose() => handle?.DangerousRelease();
}

internal sealed class ArrayHandle : NativeHandle
{
    // The collector cannot see a device fill up, so the library asks for a collection before it gives up.
    private static readonly ik_set_garbage_collector_collect s_collect = () =>
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    };

    private readonly long _ownedBytes;

    static ArrayHandle() => Native.ik_set_garbage_collector(s_collect);

    public ArrayHandle(ik_array array, long ownedBytes) : base(array.Pointer)
    {
        _ownedBytes = ownedBytes;
        if (ownedBytes > 0) GC.AddMemoryPressure(ownedBytes);
    }

    protected override string Owner => nameof(DeviceArray);

    protected override bool ReleaseHandle()
    {
        Native.Raw.ik_array_release(new ik_array(handle));
        if (_ownedBytes > 0) GC.RemoveMemoryPressure(_ownedBytes);
        return true;
    }
}

internal sealed class IrModuleHandle(ik_module module) : NativeHandle(module.Pointer)
{
    protected override string Owner => nameof(KernelModule);

    protected override bool ReleaseHandle()
    {
        Native.Raw.ik_module_release(new ik_module(handle));
        return true;
    }
}

internal sealed class KernelHandle(ik_kernel kernel) : NativeHandle(kernel.Pointer)
{
    protected override string Owner => nameof(Kernel);

    protected override bool ReleaseHandle()
    {
        Native.Raw.ik_kernel_release(new ik_kernel(handle));
        return true;
    }
}

internal sealed class QueueHandle(ik_queue queue) : NativeHandle(queue.Pointer)
{
    protected override string Owner => nameof(DeviceQueue);

    protected override bool ReleaseHandle()
    {
        Native.Raw.ik_queue_release(new ik_queue(handle));
        return true;
    }
}

internal sealed class EventHandle(ik_event moment) : NativeHandle(moment.Pointer)
{
    protected override string Owner => nameof(DeviceEvent);

    protected override bool ReleaseHandle()
    {
        Native.Raw.ik_event_release(new ik_event(handle));
        return true;
    }
}
