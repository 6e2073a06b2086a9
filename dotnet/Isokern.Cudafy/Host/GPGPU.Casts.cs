namespace Cudafy.Host;

// Part of an array's memory under another shape or type, with no copy. An offset counts the original's elements.
public abstract partial class GPGPU
{
    public U[] Cast<T, U>(T[] devArray, int n) => (U[])View<U>(devArray, 0, [n]);

    public T[] Cast<T>(T[,] devArray, int n) => (T[])View<T>(devArray, 0, [n]);

    public U[] Cast<T, U>(T[,] devArray, int n) => (U[])View<U>(devArray, 0, [n]);

    public T[] Cast<T>(T[,,] devArray, int n) => (T[])View<T>(devArray, 0, [n]);

    public U[] Cast<T, U>(T[,,] devArray, int n) => (U[])View<U>(devArray, 0, [n]);

    public T[,] Cast<T>(T[] devArray, int x, int y) => (T[,])View<T>(devArray, 0, [x, y]);

    public U[,] Cast<T, U>(T[] devArray, int x, int y) => (U[,])View<U>(devArray, 0, [x, y]);

    public T[,,] Cast<T>(T[] devArray, int x, int y, int z) => (T[,,])View<T>(devArray, 0, [x, y, z]);

    public U[,,] Cast<T, U>(T[] devArray, int x, int y, int z) => (U[,,])View<U>(devArray, 0, [x, y, z]);

    public T[] Cast<T>(int offset, T[] devArray, int n) => (T[])View<T>(devArray, offset, [n]);

    public U[] Cast<T, U>(int offset, T[] devArray, int n) => (U[])View<U>(devArray, offset, [n]);

    public T[] Cast<T>(int offset, T[,] devArray, int n) => (T[])View<T>(devArray, offset, [n]);

    public U[] Cast<T, U>(int offset, T[,] devArray, int n) => (U[])View<U>(devArray, offset, [n]);

    public T[] Cast<T>(int offset, T[,,] devArray, int n) => (T[])View<T>(devArray, offset, [n]);

    public U[] Cast<T, U>(int offset, T[,,] devArray, int n) => (U[])View<U>(devArray, offset, [n]);

    public T[,] Cast<T>(int offset, T[] devArray, int x, int y) => (T[,])View<T>(devArray, offset, [x, y]);

    public U[,] Cast<T, U>(int offset, T[] devArray, int x, int y) => (U[,])View<U>(devArray, offset, [x, y]);

    public T[,] Cast<T>(int offset, T[,] devArray, int x, int y) => (T[,])View<T>(devArray, offset, [x, y]);

    public U[,] Cast<T, U>(int offset, T[,] devArray, int x, int y) => (U[,])View<U>(devArray, offset, [x, y]);

    public T[,,] Cast<T>(int offset, T[] devArray, int x, int y, int z) => (T[,,])View<T>(devArray, offset, [x, y, z]);

    public U[,,] Cast<T, U>(int offset, T[] devArray, int x, int y, int z) => (U[,,])View<U>(devArray, offset, [x, y, z]);

    public T[,,] Cast<T>(int offset, T[,,] devArray, int x, int y, int z) => (T[,,])View<T>(devArray, offset, [x, y, z]);

    public U[,,] Cast<T, U>(int offset, T[,,] devArray, int x, int y, int z) => (U[,,])View<U>(devArray, offset, [x, y, z]);

    private Array View<T>(Array devArray, int offset, int[] shape)
    {
        using Turn turn = TakeTurn();
        DeviceView whole = Find(devArray);
        long bytes = Failures.SizeOf(shape, PlainData.SizeOf<T>());
        Failures.RequireRange(offset, (bytes + whole.ElementSize - 1) / whole.ElementSize, whole.Length, "the device array");
        long start = whole.Start + (long)offset * whole.ElementSize;
        return new DeviceView(whole.Allocation, start, shape, PlainData.SizeOf<T>(), isCast: true).NewPlaceholder<T>();
    }
}
