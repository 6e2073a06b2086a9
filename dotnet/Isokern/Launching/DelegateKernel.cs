using System.Collections.Concurrent;
using Isokern.Import;
using Isokern.Reflection;

namespace Isokern.Launching;

/// <summary>The kernels of one method: one for each way that its references have been null, or of one type or another.</summary>
internal sealed class DelegateKernel<TArguments> where TArguments : struct
{
    private static readonly ConcurrentDictionary<Key, DelegateKernel<TArguments>> s_known = new();
    private static readonly HostPath s_arguments = new(null, null, typeof(TArguments));
    private readonly object _importing = new();
    private volatile Variant[] _variants = [];
    private volatile bool _tablesChange;

    /// <summary>Finds or makes the kernel, and fills the list with what the delegate has captured.</summary>
    public static Kernel Prepare(Delegate body, int rank, ref TArguments arguments, ArgumentList list)
    {
        if (body is null) throw new ArgumentNullException(nameof(body));
        var key = new Key(DelegateKey.Of(body), Compute.Checks);
        DelegateKernel<TArguments> kernels = s_known.GetOrAdd(key, static _ => new DelegateKernel<TArguments>());
        while (true)
        {
            Variant[] variants = kernels._variants;
            foreach (Variant variant in variants)
            {
                if (!variant.Read(body.Target, ref arguments, list)) continue;
                if (TablesHold(variant.Tables, list)) return variant.Kernel;
                list.Clear();
                kernels._tablesChange = true;
            }
            lock (kernels._importing)
            {
                if (kernels._variants == variants) kernels._variants = [.. variants, kernels.Import(body, rank, arguments, key.HasChecks)];
            }
        }
    }

    private static bool TablesHold(Table[] tables, ArgumentList list)
    {
        foreach (Table table in tables)
        {
            if (!table.IsUnchanged || table.IsAlsoIn(list)) return false;
        }
        return true;
    }

    private Variant Import(Delegate body, int rank, TArguments arguments, bool hasChecks)
    {
        var lessons = new Lessons { BakesTables = !_tablesChange };
        return Importer.Attempt(() =>
        {
            var values = new LiveValues(lessons, body.Target, s_arguments, arguments);
            using IrModuleHandle module = Signatures.OfDelegate(body, rank, hasChecks, values, s_arguments, lessons);
            return new Variant(body.Method, new Kernel(module, Names.Of(body.Method)), ArgumentReader.For<TArguments>(values), [.. values.Tables.Values]);
        });
    }

    private readonly record struct Key(DelegateKey Code, bool HasChecks);

    // Holding the method keeps its assembly loaded, and so its key from passing to other code.
    private sealed record Variant(System.Reflection.MethodInfo Method, Kernel Kernel, ArgumentReader<TArguments> Read, Table[] Tables);
}
