namespace Isokern.Tests;

public static class GroupTests
{
    [Test]
    public static void AGroupSumsThroughSharedMemory()
    {
        using var x = DeviceArray.From(Enumerable.Range(0, 1000).ToArray());
        using var sums = new DeviceArray<int>(4);
        Compute.For(new Grid(1000).InGroupsOf(256), i =>
        {
            int[] parts = Group.Shared<int>(256);
            int t = Group.LocalIndex.X;
            parts[t] = i < x.Length ? x[i] : 0;
            for (int half = Group.Size.X / 2; half > 0; half /= 2)
            {
                Group.Barrier();
                if (t < half) parts[t] += parts[t + half];
            }
            if (t == 0) sums[Group.Index.X] = parts[0];
        });
        Assert.AreEqual(Enumerable.Range(0, 1000).GroupBy(n => n / 256).Select(group => group.Sum()), sums.ToArray());
    }

    [Test]
    public static void CudasIdiomsNeedNoGroups()
    {
        int[] places = new int[6];
        Compute.For(2, 3, (_, _) =>
        {
            int x = Group.LocalIndex.X + Group.Index.X * Group.Size.X, y = Group.Size.Y * Group.Index.Y + Group.LocalIndex.Y;
            places[x + y * Group.Size.X * Group.Count.X] = 100 * (Group.Count.Y * Group.Size.Y) + 10 * y + x;
        });
        Assert.AreEqual(new[] { 200, 201, 202, 210, 211, 212 }, places);
    }

    [Test]
    public static void WhatOnlyLooksLikeCudasIdiomsKeepsItsValue()
    {
        var got = new (int, int, int, int, int)[6, 20];
        Compute.For(Grid.Groups((3, 4), (2, 5)), (y, x) => got[y, x] = (
            Group.Index.Y * Group.Size.X + Group.LocalIndex.X, Group.Index.X * Group.Count.X + Group.LocalIndex.X,
            Group.Index.X * Group.Size.X + Group.LocalIndex.Y, Group.Size.X * Group.Count.Y, 2 * Group.Size.X * (3 * Group.Count.X)));
        Assert.AreEqual((2 * 5 + 3, 3 * 4 + 3, 3 * 5 + 1, 5 * 3, 120), got[5, 18]);
    }

    [Test]
    public static void ItemsThatReturnCountAsArrived()
    {
        foreach (Func<int, int> given in ConstantAndLoaded())
        {
            int[] sums = new int[64];
            Compute.For(Grid.Groups(1, 64).WithSharedBytes(256), i =>
            {
                Span<int> slots = Group.DynamicShared<int>();
                slots[i] = 0;
                Group.Barrier();
                if (i >= given(50)) return;
                slots[i] = i;
                int arrived = Group.BarrierCount(true);
                foreach (int slot in slots) sums[i] += slot;
                sums[i] += arrived == 50 && Group.BarrierAll(i < 50) & Group.BarrierAny(i == 3) ? 0 : 1;
            });
            Assert.AreEqual(Enumerable.Range(0, 64).Select(i => i < 50 ? 1225 : 0), sums);
        }
    }

    [Test]
    public static void TilesTranspose()
    {
        using var source = DeviceArray.From(Enumerable.Range(0, 16 * 24).ToArray()).Reshape(16, 24);
        using var turned = new DeviceArray2D<int>(24, 16);
        Compute.For(Grid.Groups((2, 3), (8, 8)), (row, column) =>
        {
            int[,] tile = Group.Shared<int>(8, 9);
            var (x, y, _) = Group.LocalIndex;
            tile[y, x] = source[row, column] + 1000 * (Group.Count.X - 3);
            Group.Barrier();
            turned[Group.Index.X * 8 + y, Group.Index.Y * 8 + x] = tile[x, y];
        });
        Assert.AreEqual(Enumerable.Range(0, 24 * 16).Select(n => n % 16 * 24 + n / 16), turned.ToArray());
    }

    [Test]
    public static void LanesShuffleAndVote()
    {
        var got = new (double, int, long, int, uint, bool, bool, uint, int)[64];
        Compute.For(Grid.Groups(1, 64), i => got[i] = (Warp.Shuffle(i * 0.5, 3), Warp.ShuffleUp(i, 1), Warp.ShuffleDown((long)i, 2), Warp.ShuffleXor(i, 1),
            Warp.Ballot(i % 32 < 3), Warp.Any(i == 40), Warp.All(i != 40), Warp.Match(i / 16), 100 * Warp.Index + Warp.Lane));
        Assert.AreEqual((1.5, 0, 2L, 1, 7u, false, true, 0xFFFFu, 0), got[0]);
        Assert.AreEqual((17.5, 62, 63L, 62, 7u, true, false, 0xFFFF0000u, 131), got[63]);
    }

    [Test]
    public static void AtomicsTakeFloatsAndUnsignedNumbers()
    {
        using var total = new DeviceArray<float>(1);
        uint[] words = [0, uint.MaxValue, 0, uint.MaxValue, 0, 5, 5];
        Compute.For(100, i =>
        {
            Atomic.Add(ref total[0], 0.5f);
            Atomic.Max(ref words[0], (uint)i << 25);
            Atomic.Min(ref words[1], (uint)i + 3 << 25);
            Atomic.Or(ref words[2], 1u << i % 4);
            Atomic.And(ref words[3], ~(1u << i % 4));
            Atomic.Xor(ref words[4], (uint)i + 1);
            Atomic.Exchange(ref words[5], 8u);
            Atomic.CompareExchange(ref words[6], 9u, 5u);
        });
        Assert.AreEqual(50, total.Get(0));
        Assert.AreEqual(new uint[] { 99u << 25, 3u << 25, 15, ~15u, 100, 8, 9 }, words);
    }

    [Test]
    public static void GroupsNeedAKernelAndAGrid()
    {
        Assert.Throws<InvalidOperationException>(Group.Barrier);
        StringAssert.Contains("must name its groups", Assert.Throws<ArgumentException>(() => Compute.For(4, _ => Group.Barrier())).Message);
        Assert.Throws<ArgumentException>(() => new Grid(4, 4).InGroupsOf(2));
        Assert.Throws<ArgumentOutOfRangeException>(() => new Grid(4).InGroupsOf(0));
    }
}
