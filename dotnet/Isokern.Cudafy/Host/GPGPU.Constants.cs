namespace Cudafy.Host;

// Constant memory, which is named by the array in its [Cudafy] field. Each of these copies waits for the device.
public abstract unsafe partial class GPGPU
{
    /// <summary>The shapes must be the same.</summary>
    public void CopyToConstantMemory<T>(T[] hostArray, T[] devArray) where T : struct => SetWholeConstant<T>(hostArray, devArray);

    public void CopyToConstantMemory<T>(T[,] hostArray, T[,] devArray) where T : struct => SetWholeConstant<T>(hostArray, devArray);

    public void CopyToConstantMemory<T>(T[,,] hostArray, T[,,] devArray) where T : struct => SetWholeConstant<T>(hostArray, devArray);

    public void CopyToConstantMemory<T>(T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count) where T : struct =>
        SetConstant(DeviceView.HostElements<T>(hostArray, hostOffset, count), devArray, devOffset);

    public void CopyToConstantMemoryAsync<T>(
        T[] hostArray, int hostOffset, T[] devArray, int devOffset, int count, int streamId, IntPtr stagingPost) where T : struct =>
        SetConstant(DeviceView.HostElements<T>(hostArray, hostOffset, count), devArray, devOffset);

    public void CopyToConstantMemoryAsync<T>(IntPtr hostArray, int hostOffset, T[] devArray, int devOffset, int count, int streamId)
        where T : struct => SetConstant(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset);

    public void CopyToConstantMemoryAsync<T>(IntPtr hostArray, int hostOffset, T[,] devArray, int devOffset, int count, int streamId)
        where T : struct => SetConstant(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset);

    public void CopyToConstantMemoryAsync<T>(IntPtr hostArray, int hostOffset, T[,,] devArray, int devOffset, int count, int streamId)
        where T : struct => SetConstant(PinnedMemory.Elements<T>(hostArray, hostOffset, count), devArray, devOffset);

    private void SetWholeConstant<T>(Array hostArray, Array field)
    {
        Failures.RequireSameShape(HostShape(hostArray), HostShape(field));
        SetConstant(PlainData.Elements<T>(hostArray), field, 0);
    }

    private void SetConstant<T>(Span<T> values, Array field, int offset)
    {
        using Turn turn = TakeTurn();
        // Several modules may use one field.
        LoadedConstant[] copies = [.. _modules.SelectMany(module => module.Constants).Where(constant => constant.IsNamedBy(field))];
        if (copies.Length == 0) throw new CudafyHostException("the destination is not the array of a [Cudafy] field of a loaded module");
        // A stream may still be filling the source.
        Synchronize();
        fixed (T* first = values)
        {
            foreach (LoadedConstant copy in copies) copy.Write(first, offset, values.Length);
        }
    }
}
