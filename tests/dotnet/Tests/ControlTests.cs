namespace Isokern.Tests;

public static class ControlTests
{
    [Flags]
    private enum Access : byte { None = 0, Read = 1, Write = 2, Run = 128 }

    [Test]
    public static void LoopsEndWhereTheyShould()
    {
        Agrees([0, 3, 31, 32, 33], (int high) =>
        {
            int sum = 0;
            for (int k = 0; k <= high; k++) sum += k;
            do sum -= 7; while (sum > 100);
            return sum;
        });
        Agrees(9, i =>
        {
            int k = 0;
            while (true)
            {
                if (k * k >= i) break;
                k++;
            }
            return k;
        });
        Agrees(5, i =>
        {
            var (a, b, c) = (1, 2, 3);
            for (int k = 0; k < i; k++) (a, b, c) = (b, c, a);
            return a * 100 + b * 10 + c;
        });
    }

    [Test]
    public static void ContinueSkipsInNestedLoops()
    {
        int[,] counts = new int[3, 4];
        Compute.For(3, 4, (y, x) =>
        {
            for (int dy = -1; dy <= 1; dy++)
            {
                if (y + dy < 0 || y + dy >= counts.GetLength(0)) continue;
                for (int dx = -1; dx <= 1; dx++)
                {
                    if ((dx == 0 && dy == 0) || x + dx < 0 || x + dx > counts.GetUpperBound(1)) continue;
                    counts[y, x]++;
                }
            }
        });
        Assert.AreEqual(new[,] { { 3, 5, 5, 3 }, { 5, 8, 8, 5 }, { 3, 5, 5, 3 } }, counts);
    }

    [Test]
    public static void GotoMayEnterALoopInTwoPlaces() => Agrees(40, i =>
    {
        int steps = 0;
        if (i % 2 == 0) goto halve;
        triple:
        i = 3 * i + 1;
        steps++;
    halve:
        i /= 2;
        if (++steps > 50 || i <= 1) return steps;
        if (i % 2 == 0) goto halve;
        goto triple;
    });

    [Test]
    public static void AConstantMayRuleOutEitherEntryOfALoop()
    {
        static int Steps(int n, bool skips)
        {
            if (skips) goto second;
            first:
            n += 3;
        second:
            n *= 2;
            if (n < 100) goto first;
            return n;
        }
        Agrees(9, i => (Steps(i, true), Steps(i, false)));
    }

    [Test]
    public static void SwitchesAndPatternsChoose()
    {
        Agrees([.. Ints, 3, 4, 5, 6], (int n) =>
        {
            int result = 1;
            switch (n)
            {
                case 0: return -5;
                case 1 or 2: result = 20; break;
                case 3: result = 30; goto case 5;
                case 5: result += 50; break;
                case 6: goto default;
                case 200: result = 9; break;
                default: result--; break;
            }
            return result;
        });
        Agrees(Longs, (a, b) => (a, b) switch { (0, 0) => 0, ( < 0, _) => 1, (_, > 63 and <= 200) => 2, var (x, y) when x == y => 3, _ => 4 });
        Agrees(256, i => (Access)i switch { Access.None => Access.Run, Access.Read | Access.Write => Access.None, var other => other.HasFlag(Access.Run) ? other & ~Access.Read : other });
    }

    [Test]
    public static void AVariableMayBeAssignedInsideACondition()
    {
        static bool TryHalve(int n, out int half)
        {
            half = n / 2;
            return n % 2 == 0;
        }
        Agrees(20, i => i > 3 && TryHalve(i, out int half) && half is var kept && kept != 4 ? kept : -1);
    }

    [Test]
    public static void LocalFunctionsShareTheirVariables() => Agrees(20, i =>
    {
        int total = 0;
        float scale = 0.5f;
        void Add(int n) => total += n + i;
        float Scaled()
        {
            Add(100);
            return total * (scale *= 2);
        }
        for (int k = 0; k < i; k++) Add(k);
        return Scaled() + Scaled();
    });

    [Test]
    public static void AKernelMayPassALambdaThatCapturesNothing()
    {
        static int Twice(Func<int, int> f, int x) => f(f(x));
        static int Negate(int x) => -x - 1;
        Agrees(9, i => Twice(x => x * x + 1, i) + Twice(Negate, i));
    }

    [Test]
    public static void AThrowFailsTheLaunchOnlyIfItIsReached()
    {
        Agrees(30, i => Helpers.Elsewhere.Gcd(i, 12));
        var error = Assert.Throws<IsokernException>(() => OnDevice(30, i => Helpers.Elsewhere.Gcd(3 - i, 12)));
        StringAssert.IsMatch(@"^Elsewhere\.cs:\d+: kernel .* threw ArgumentOutOfRangeException: a\.\.\..* is 100% negative \(work item 4 of 30", error.Message);
        Agrees(4, i => i < 3 ? i : throw new OverflowException());
        Assert.Throws<DivideByZeroException>(() => Compute.For(1, _ => throw new DivideByZeroException()));
    }
}
