namespace Isokern.CudafyTests;

public static class MemoryTests
{
    [Test]
    public static void ArraysOfEachRankGoThereAndBack()
    {
        (bool, char)[,] rows = { { (true, 'a'), (false, 'b') } }, rowsBack = new (bool, char)[1, 2];
        Gpu.CopyFromDevice(Gpu.CopyToDevice(rows), rowsBack);
        Assert.AreEqual(rows, rowsBack);
        short[,,] layers = { { { 1, 2 } }, { { 3, 4 } } }, layersBack = new short[2, 1, 2], onDevice = Gpu.Allocate(layers);
        Gpu.CopyToDevice(layers, onDevice);
        Gpu.CopyFromDevice(onDevice, layersBack);
        Assert.AreEqual(layers, layersBack);
        Assert.AreEqual("héllo", new string(Fetch(Gpu.CopyToDevice("héllo"), 5)));
        Assert.IsEmpty(Fetch(Gpu.CopyToDevice(Array.Empty<int>()), 0));
    }

    [Test]
    public static void ANewArrayIsZeros()
    {
        Gpu.Free(Gpu.CopyToDevice(Count(1000)));
        Assert.AreEqual(new int[1000], Fetch(Gpu.Allocate(Count(1000)), 1000));
    }

    [Test]
    public static void PartsAreCopiedAndCleared()
    {
        int[] x = Gpu.CopyToDevice(Count(8)), y = Gpu.Allocate<int>(8), got = [-1, -1, -1, -1, -1, -1, -1, -1];
        Gpu.CopyToDevice([10, 20, 30], 1, x, 2, 2);
        Gpu.Set(x, 4, 1);
        Gpu.CopyOnDevice(x, 1, x, 6, 2);
        Gpu.CopyOnDevice(x, y);
        Gpu.Set(x);
        Gpu.CopyFromDevice(y, 2, got, 1, 6);
        Assert.AreEqual(new[] { -1, 20, 30, 0, 5, 1, 20, -1 }, got);
        Assert.AreEqual(new int[8], Fetch(x, 8));
    }

    [Test]
    public static void ACastSharesItsArraysMemory()
    {
        int[] whole = Gpu.CopyToDevice(Count(8));
        int[,] square = Gpu.Cast(2, whole, 2, 2);
        short[] halves = Gpu.Cast<int, short>(1, square, 2);
        Gpu.CopyToDevice(new short[] { 1, 1 }, halves);
        Gpu.Free(halves);
        Assert.AreEqual(new[] { 0, 1, 2, 0x10001, 4, 5, 6, 7 }, Fetch(whole, 8));
        Refused("9 elements at 0 do not lie within the device array, which has 8", () => Gpu.Cast(whole, 3, 3));
        Gpu.Free(whole);
        Refused("has been freed", () => Gpu.GetValue(square, 0, 0));
    }

    [Test]
    public static void AWrongCopyIsRefused()
    {
        int[] x = Gpu.Allocate<int>(4), host = new int[4];
        Refused("a device array was given in place of a host array", () => Gpu.CopyFromDevice(host, x));
        Refused("a device array was given in place of a host array", () => Gpu.Allocate(x));
        Refused("the device array is an array of the host's", () => Gpu.CopyToDevice(host, new int[4]));
        Refused("cannot copy 4 elements to an array of 3", () => Gpu.CopyFromDevice(x, new int[3]));
        Refused("cannot copy 2 by 3 elements to an array of 3 by 2", () => Gpu.CopyToDevice(new int[2, 3], Gpu.Allocate<int>(3, 2)));
        Refused("2 elements at 3 do not lie within the device array", () => Gpu.CopyToDevice(host, 0, x, 3, 2));
        Refused("2 elements at -1 do not lie within the host array", () => Gpu.CopyFromDevice(x, 0, host, -1, 2));
        Refused("dimension 1 of the device array", () => Gpu.GetValue(Gpu.Allocate<int>(2, 2), 0, 2));
        Refused("overlap", () => Gpu.CopyOnDevice(x, 0, x, 1, 2));
        Refused("cannot have -1 elements", () => Gpu.Allocate<int>(-1));
        Refused("holds references", () => Gpu.Allocate<(string, int)>(1));
        Assert.Throws<CudafyHostException>(() => Gpu.Allocate<double>(1 << 20, 1 << 20, 1 << 10));
        Assert.Throws<IndexOutOfRangeException>(() => x[0]++);
    }

    [Test]
    public static void AFreedArrayIsGone()
    {
        int[] x = Gpu.Allocate<int>(4), y = Gpu.Allocate<int>(4);
        Gpu.Free(x);
        Assert.AreEqual((false, true), (Gpu.IsOnGPU(x), Gpu.IsOnGPU(y)));
        Refused("has been freed", () => Gpu.Free(x));
        Gpu.FreeAll();
        Refused("has been freed", () => Fetch(y, 4));
    }

    [Test]
    public static void PinnedMemoryIsReadAndWrittenWithinItsBounds()
    {
        IntPtr pinned = Gpu.HostAllocate<int>(2, 3);
        pinned.Write(new[,] { { 1, 2, 3 }, { 4, 5, 6 } });
        pinned.AddOffset<int>(4).Set(1, 60);
        int[] x = Gpu.Allocate<int>(2), got = new int[7];
        Gpu.CopyToDevice(pinned, 4, x, 0, 2);
        Gpu.CopyFromDevice(x, 1, pinned, 0, 1);
        pinned.Read(got, dstOffset: 1);
        Assert.AreEqual(new[] { 0, 60, 2, 3, 4, 5, 60 }, got);

        Refused("1 elements at 6 do not lie within the pinned memory, which has 6", () => pinned.Set(6, 0));
        Refused("the pinned memory, which has 3", () => pinned.Set(3, 0.0));
        Refused("7 elements at 0 do not lie within the pinned memory", () => pinned.Write(got));
        Refused("the pinned memory, which has 1", () => Gpu.CopyToDeviceAsync(pinned.AddOffset<int>(5), 0, x, 0, 2, 1));
        Gpu.HostFree(pinned);
        Refused("has been freed", () => pinned.Read(got, count: 1));
        Refused("has been freed", () => Gpu.HostFree(pinned));
    }
}
