namespace Isokern.Tests;

public static class ArrayTests
{
    [Test]
    public static void CopiesAreLazy()
    {
        using DeviceArray<float> x = DeviceArray.From(new float[] { 1, 2 }), y = DeviceArray.From(new float[] { 5, 5 });
        for (int round = 0; round < 100; round++) Compute.For(2, i => y[i] += x[i]);
        Assert.AreEqual(new float[] { 105, 205, 105, 205, 1, 2 }, y.ToArray().Concat(y.ToArray()).Concat(x.ToArray()));
        Assert.AreEqual(Device.Current.MemoryBytes == 0 ? (0, 0) : (2, 1), ((int)(x.Uploads + y.Uploads), (int)(x.Downloads + y.Downloads)));
    }

    [Test]
    public static void SlicesAndPartialWritesKeepTheRest()
    {
        using var a = new DeviceArray<int>(6);
        using DeviceArray<int> head = a.Slice(0, 3), middle = a.Slice(2, 3);
        Compute.For(3, i => head[i] = 1);
        a.Set(5, 9);
        Compute.For(3, i => middle[i] += 2);
        using DeviceArray<int> copy = a.Clone();
        Compute.For(1, _ => a[1] = 0);
        Assert.AreEqual(new[] { 1, 1, 3, 2, 2, 9 }, copy.ToArray());
        Assert.AreEqual(new[] { 1, 0, 3, 2, 2, 9 }, a.ToArray());
    }

    [Test]
    public static void AViewExcludesLaunchesThatConflict()
    {
        using var a = new DeviceArray<int>(3);
        using (WriteView<int> view = a.Overwrite())
        {
            view.Span.Fill(4);
            Assert.Throws<InvalidOperationException>(() => OnDevice(1, i => a[i]));
        }
        using (WriteView<int> view = a.Write()) view[1]++;
        ReadView<int> reading = a.Read();
        Assert.AreEqual(reading.Span.ToArray(), OnDevice(3, i => a[i]));
        Assert.Throws<InvalidOperationException>(() => Compute.For(1, i => a[i] = 0));
        a.Dispose();
        Assert.AreEqual(5, reading[1]);
        reading.Dispose();
        reading.Dispose();
        Assert.Throws<ObjectDisposedException>(() => _ = reading[0]);
    }

    [Test]
    public static void ShapesSurviveTheRoundTrip()
    {
        using DeviceArray2D<int> matrix = DeviceArray.From(new[,] { { 1, 2, 3 }, { 4, 5, 6 } });
        Compute.For(2, 3, (row, column) => matrix[row, column] += 10 * matrix.Rows + 100 * matrix.Columns * row);
        Assert.AreEqual(new[,] { { 21, 22, 23 }, { 324, 325, 326 } }, matrix.ToRectangularArray());
        using DeviceArray3D<int> box = matrix.Reshape(3, 1, 2);
        Assert.AreEqual(new[] { 28, 330, 332 }, OnDevice(3, layer => box[layer, 0, 1] + box.Length + 0 * box.Layers));
        Assert.AreEqual(23, DeviceArray.From(box.ToRectangularArray()).Get(2));
        StringAssert.Contains("index 3 in dimension 1 of \"matrix\", which has 3", Assert.Throws<IndexOutOfRangeException>(() => OnDevice(4, i => matrix[0, i])).Message);
    }

    [Test]
    public static void MisuseThrows()
    {
        var a = new DeviceArray<int>(3);
        StringAssert.Contains("ToArray()", Assert.Throws<InvalidOperationException>(() => a[0] = 1).Message);
        Assert.Throws<ArgumentOutOfRangeException>(() => a.Get(3));
        Assert.Throws<ArgumentOutOfRangeException>(() => a.Set(-1, 0));
        Assert.Throws<ArgumentOutOfRangeException>(() => a.Slice(2, 2));
        Assert.Throws<ArgumentOutOfRangeException>(() => _ = new DeviceArray2D<int>(-2, -2));
        Assert.Throws<ArgumentException>(() => a.Reshape(2, 2));
        Assert.Throws<ArgumentException>(() => a.CopyFrom(new int[2]));
        Assert.Throws<ArgumentException>(() => a.CopyTo(new int[2]));
        Assert.Throws<InsufficientMemoryException>(() =>
        {
            using var huge = new DeviceArray<byte>(1L << 60);
            Compute.For(1, i => huge[i] = 1);
        });
        a.Dispose();
        Assert.Throws<ObjectDisposedException>(() => Compute.For(1, i => a[i] = 1));
        Assert.Throws<ObjectDisposedException>(() => a.ToArray());
        Assert.IsEmpty(new DeviceArray2D<int>(0, 5).ToArray());
    }
}
