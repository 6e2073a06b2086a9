using System;
using System.Text;
using Sample.Bound;
using static Check;

internal static unsafe class Calls
{
    private static readonly bool LongIsNarrow = Native.size_of_long() == 4;

    private static void Main()
    {
        Constants();
        Bools();
        Layouts();
        Longs();
        StructsWithLongs();
        Strings();
        Arrays();
        Handles();
        Callbacks();
        Names();
        Console.WriteLine($"long has {Native.size_of_long()} bytes");
    }

    private static void Constants()
    {
        Same((Native.SHIFTED, Native.SECOND, Native.AFTER_THE_ODD_ONES), (17, 2, 7));
        Same((Native.LOWEST, Native.ALL_BITS), (long.MinValue, uint.MaxValue));
        Same((Native.TENTH, Native.ENDLESS), (0.1f, double.NegativeInfinity));
        Same(Native.GREETING, "grüß \"*/\\\n😀");
        Same(Native.next_colour(colour.RED, mask.TOP_BIT), colour.BLUE);
    }

    private static (bool, int, bool, int) Fields(flags all) => (all.a, all.b, all.c, all.d);

    private static void Bools()
    {
        var one = new flags { a = true, b = 200, c = false, d = 70000 };
        Same(sizeof(flags), 8);
        Same(Native.total_of(one), 70201);
        Same(Fields(Native.flip(one)), (false, 201, true, -70000));
        flags[] all = { default, one };
        Native.flip_all(all);
        Same((Fields(all[0]), Fields(all[1])), ((true, 1, true, 0), (false, 201, true, -70000)));
        Native.flip_in_place(ref one);
        Same(Fields(one), Fields(all[1]));
        Same((Native.both(true, true), Native.both(true, false)), (true, false));
        bool value = false;
        Native.negate(ref value);
        Same(value, true);
    }

    private static void Layouts()
    {
        vector given;
        for (int i = 0; i < 3; i++) given.v[i] = i + 1;
        vector result = Native.reversed(given);
        Same((result.v[0], result.v[1], result.v[2]), (3f, 2f, 1f));
        Same(Native.bits_of(new word { real = 1 }), 0x3f800000u);

        shape last = new() { radius = 0.5 }, first = new() { next = &last };
        first.corners[8].y = 10;
        first.seen[1] = 1;
        first.sizes[1] = 100;
        Same(Native.measure(first), 111.5);
        Same(Thrown(() => new shape().corners[9].x = 1), nameof(IndexOutOfRangeException));
        Same(Native.weigh(new[] { new packed { weight = 1.5 }, new packed { weight = 2 } }), 3.5);
        Same(Native.after_of(new partly { after = 6 }), 6);
        Same(Native.common_of(new uneven { common = 8 }), 8);
    }

    private static void Longs()
    {
        Same(Native.minus(-5, 2), -7);
        long value = -10;
        Native.halve(ref value);
        Same(value, -5);
        long[] sums = { 1, 2, 3 };
        Native.add_longs(sums, new long[] { -10, 20, -30 });
        Same(List(sums), "-9 22 -27");

        const long large = 1L << 40;
        string outcome = LongIsNarrow ? nameof(OverflowException) : "nothing";
        Same(Thrown(() => Same(Native.minus(large, 1), large - 1)), outcome);
        Same(Thrown(() => Native.add_longs(sums, new[] { 1, large })), outcome);
        Same(Thrown(() => Same(new entry { amount = large }.amount, large)), outcome);
    }

    private static (int, long, bool, int) Fields(entry all) => (all.tag, all.amount, all.settled, all.sign);

    private static void StructsWithLongs()
    {
        var one = new entry { tag = 1, amount = 50, settled = false, sign = 'σ' };
        Same(entry.NativeSize, LongIsNarrow ? 12 : 24);
        Same(Fields(Native.settle(one)), (2, -50, true, 'τ'));
        entry[] all = { default, one, one };
        Native.settle_all(all);
        Same((Fields(all[0]), Fields(all[2])), ((1, 0, true, 1), (2, -50, true, 'τ')));
        entry* second = entry.ElementAt(Native.examples(), 1);
        Same((second->amount, second->settled, second->sign), (-20, true, 'σ'));

        // C keeps its address between calls, as zlib does with a z_stream.
        var opened = new ledger { latest = one };
        var total = new Native.CLong { Value = -1000 };
        Native.Raw.open_ledger(&opened, &total);
        opened.earlier(1, new entry { amount = 4 });
        opened.history(1, 300);
        Same((opened.history(2), opened.total->Value), (4000000000, -1000));
        Same(Native.close_ledger(ref opened), -646);
    }

    private static void Strings()
    {
        Same((Native.bytes_in("größe"), Native.bytes_in(""), Native.bytes_in(null)), (7u, 0u, 99u));
        Same(Native.last_byte("σ\0z"), 'z');
        Same((Native.after_comma("a,数据"), Native.after_comma("a")), ("数据", null));
        Native.split("a,b", out string? tail);
        Same(tail, "b");
        int length = 0;
        Native.first_word(out byte* word, ref length);
        Same(Encoding.UTF8.GetString(word, length), "one");
        var buffer = new byte[16];
        Same(Encoding.UTF8.GetString(buffer, 0, Native.join(new[] { "σ", null, "", "b" }, buffer)), "σ-b");
        Same((Native.copy_name(buffer.AsSpan(1)), buffer[2]), (15, (byte)'b'));
        Same(Native.wide_tail("aσ😀"), "σ😀");
        if (!LongIsNarrow) Same(OnlyLinux.Native.wide_tail("aσ"), "σ");
        var wide = new int[3];
        Native.copy_wide(wide);
        Same(List(wide), "963 98 0");
        Same(Native.units_in("😀"), LongIsNarrow ? 2u : 1u);
    }

    private static void Arrays()
    {
        Same(Native.trace(new float[] { 1, 2, 3, 4 }), 5);
        Same(Thrown(() => Native.trace(new float[3])), nameof(ArgumentException));
        Same(Thrown(() => Native.add_longs(new long[1], new long[2])), nameof(ArgumentException));
        // These numbers are not lengths.
        Same(Native.first_plus("a", 1), 'b');
        var one = new flags { d = 1 };
        Same(Native.grow_flags(ref one, 2), 3);
        Same(Native.whole_size(null, 3, 4), 12u);
        Native.clear(ref one);
        Same(one.d, 0);
    }

    private static void Handles()
    {
        Same(Native.counter_open(41, out counter opened), true);
        Same(Native.counter_next(opened), 42);
        Native.counter_close(opened);
        Same(Native.same_token(new token((IntPtr)5)).Pointer, (IntPtr)5);
        Same(Native.same_token(default).IsNull, true);
        Same(Native.grow_stream(Native.open_stream(), 4), 7);

        long before = GC.GetAllocatedBytesForCurrentThread();
        Native.Raw.same_token(default);
        Same(GC.GetAllocatedBytesForCurrentThread(), before);
    }

    private static void Callbacks()
    {
        string seen = "";
        int count = Native.visit((context, name, value, item) =>
        {
            seen += $"{(long)context}{name}{value}{item.amount} ";
            GC.Collect();
            return value > -1;
        }, (void*)7);
        Same((count, seen), (1, "7σ0-20 7σ-1-20 "));
        Same(Native.visit(null, null), 0);
        Same(Thrown(() => Native.visit((_, _, _, _) => throw new FormatException(), null)), nameof(FormatException));
        Native.spell(bytes => seen = Encoding.UTF8.GetString(bytes));
        Same(seen, "abc");

        remember_function kept = value => value + count;
        Native.remember(kept);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Same(Native.recall(2), 3);
        GC.KeepAlive(kept);

        table_apply twice = value => 2 * value;
        Same(Native.use_table(new table { apply = Native.PointerTo(twice) }), 40);
        GC.KeepAlive(twice);
        Same((Native.is_kept(Native.KEEP_IT), Native.is_kept(_ => { })), (true, false));
    }

    private static void Names()
    {
        var named = new @record { größe = 1, _under__scores_ = 2 };
        var text = new @string { string_ = 4, @lock = true, ToString_ = 0, get_lock_ = 0 };
        Same(Native.record(@params: ref named, @object: text, Raw_: 8, record: 16), 32);
        Same((Native.Native_("a", 1, 1), Native.renamed()), ('c', 12));

        // The names say that a count comes first.
        float[] y = { 1, 2 };
        Native.axpy(2, 10, new float[] { 3, 4 }, y);
        Same((y[1], Native.last_letter(2, new[] { "a", "b" })), (42f, 'b'));
    }
}
