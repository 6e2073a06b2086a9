namespace Isokern;

/// <summary>
/// The host's hold on an array's elements. It has no finaliser, because the collector cannot see a span that is still in
/// use: one that is never disposed keeps its memory for good.
/// </summary>
public abstract unsafe class HostView : IDisposable
{
    private readonly DeviceArray.Guard _guard;
    private int _isDisposed;

    private protected HostView(DeviceArray array, ik_host_access access)
    {
        Length = array.LongLength <= int.MaxValue ? array.Length : throw new InvalidOperationException($"a span cannot hold {array.LongLength} elements; view a slice");
        _guard = array.Acquire(access);
    }

    public int Length { get; }

    private protected void* Memory => _isDisposed == 0 ? _guard.Memory : throw new ObjectDisposedException(nameof(HostView));

    /// <summary>Its spans must not be used after this.</summary>
    public void Dispose()
    {
        if (Interlocked.Exchange(ref _isDisposed, 1) == 0) _guard.Dispose();
        GC.SuppressFinalize(this);
    }
}

/// <inheritdoc/>
public sealed unsafe class ReadView<T> : HostView where T : unmanaged
{
    internal ReadView(DeviceArray array) : base(array, ik_host_access.IK_HOST_READ) { }

    public ReadOnlySpan<T> Span => new(Memory, Length);

    public T this[int index] => new Span<T>(Memory, Length)[index];
}

/// <inheritdoc/>
public sealed unsafe class WriteView<T> : HostView where T : unmanaged
{
    internal WriteView(DeviceArray array, ik_host_access access) : base(array, access) { }

    public Span<T> Span => new(Memory, Length);

    public ref T this[int index] => ref Span[index];
}
