using System.Linq.Expressions;

namespace Isokern.Tests;

public static class RefusalTests
{
    private static int s_total;

    private sealed class Node
    {
        public int Value;
    }

    [Test]
    public static void AllocationIsNamed()
    {
        int[] y = [0];
        var error = Refuses("an allocation, new Node", i => y[i] = new Node().Value);
        Assert.AreEqual($"{error.File}:{Line() - 1}: RefusalTests.AllocationIsNamed uses an allocation, new Node; a kernel cannot: use a struct", error.Message);
        StringAssert.EndsWith("RefusalTests.cs", error.File);
        Refuses("an allocation, new float[]", i => y[i] = (new float[4]).Length);
        Refuses("an allocation, new int[,]", i => y[i] = (new int[2, 2])[0, 0]);
        Refuses("an allocation, for a range of an array", i => y[i] = y[i..].Length);
        Refuses("captures the kernel's own variables", i => y[0] = Enumerable.Range(0, 3).Count(n => n == i));
        Refuses("boxing of int", i => y[i] = ((object)i).GetHashCode());
        Refuses("a stackalloc whose length is no constant", i => y[i] = (stackalloc int[i + 1]).Length);
    }

    [Test]
    public static void TheRuntimesClassesAreNamed()
    {
        List<int> list = [1];
        string text = "abc";
        int[] y = [0];
        int[][] jagged = [y];
        var random = new Random(1);
        Refuses("the class List<int>", i => y[i] = list[i]);
        Refuses("the class String", i => y[i] = text.Length);
        Refuses("the class Random", i => y[i] = random.Next());
        Refuses("calls Console.WriteLine", i => Console.WriteLine(i));
        Refuses("calls Enumerable.Sum", i => y[i] = y.Sum());
        Refuses("Vector<T>, whose length depends on the processor", i => y[i] = new System.Numerics.Vector<int>(i)[0]);
        Refuses("an array of int[]", i => jagged[0][i] = 1);
    }

    [Test]
    public static void DecimalIsNamed()
    {
        decimal[] d = [1];
        Refuses("the type decimal", i => d[i] *= 2);
    }

    [Test]
    public static void HandlersAndRecursionAreNamed()
    {
        int[] y = [0];
        Refuses("an exception handler", i => { try { y[i] = 1; } catch (IndexOutOfRangeException) { y[0] = 2; } });
        Refuses("an exception handler", i => { lock (y) y[i]++; });
        static int Factorial(int n) => n < 2 ? 1 : n * Factorial(n - 1);
        var error = Assert.Throws<UnsupportedCodeException>(() => OnDevice(1, Factorial));
        Assert.AreEqual((Line() - 2, "recursion, by calling RefusalTests.Factorial"), (error.Line ?? 0, error.Construct));
    }

    [Test]
    public static void AWriteThatTheHostWouldNotSeeIsRefused()
    {
        int sum = 0;
        var node = new Node { Value = 1 };
        (int A, int B) pair = default;
        using var x = new DeviceArray<int>(1);
        Refuses("a write to the captured variable \"sum\"", i => sum += i);
        Refuses("a write to the captured variable \"sum\"", i => Interlocked.Increment(ref sum));
        Refuses("a write to the captured variable \"Value\"", i => node.Value = i);
        Refuses("a write to the captured variable \"Item2\"", i => pair.B = i);
        Refuses("a write to the static field \"s_total\"", i => s_total++);
        Refuses("DeviceArray<int>.Set, which is for the host", i => x.Set(i, 1));
        Assert.AreEqual((0, 1, 0, 0), (sum, node.Value, pair.B, s_total));
    }

    [Test]
    public static void AnotherAssemblysMethodAndLineAreNamed()
    {
        var error = Assert.Throws<UnsupportedCodeException>(() => OnDevice(1, Helpers.Elsewhere.Allocates));
        Assert.AreEqual(("Allocates", Helpers.Elsewhere.LineOfAllocates, "Elsewhere.cs"), (error.Method.Name, error.Line ?? 0, Path.GetFileName(error.File)));
        Agrees(2, Helpers.Elsewhere.Prime);
    }

    [Test]
    public static void ADelegateMustBeOneMethodWithIL()
    {
        int[] y = [0];
        Action<int> once = i => y[i]++;
        Compute.For(1, once);
        StringAssert.Contains("combined delegate", Assert.Throws<UnsupportedCodeException>(() => Compute.For(1, once + once)).Message);
        Action<int> emitted = Expression.Lambda<Action<int>>(Expression.Empty(), Expression.Parameter(typeof(int))).Compile();
        StringAssert.Contains("has no IL", Assert.Throws<UnsupportedCodeException>(() => Compute.For(1, emitted)).Message);
        Assert.AreEqual(1, y[0]);
    }

    [Test]
    public static void CallsThatMultiplyAreCutShort()
    {
        static int A(int n) => B(B(B(B(B(B(B(B(B(B(n))))))))));
        static int B(int n) => C(C(C(C(C(C(C(C(C(C(n))))))))));
        static int C(int n) => D(D(D(D(D(D(D(D(D(D(n))))))))));
        static int D(int n) => E(E(E(E(E(E(E(E(E(E(n))))))))));
        static int E(int n) => F(F(F(F(F(F(F(F(F(F(n))))))))));
        static int F(int n) => n;
        StringAssert.Contains("instructions of IL", Assert.Throws<UnsupportedCodeException>(() => OnDevice(1, i => A(A(A(A(A(A(A(A(i)))))))))).Message);
    }
}
