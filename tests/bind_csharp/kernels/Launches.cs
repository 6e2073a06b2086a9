// Launches tests/package/bound_program/kernels.cu through its generated class.
using Isokern;
using static Check;

namespace kernels;

internal static class Launches
{
    private static void Main()
    {
        Grid one = Grid.Groups(1, 1);

        var model = new Particle { tag = 2, alive = true };
        model.position.w = 1;
        model.neighbours[5] = 40;
        var particles = DeviceArray.From(new Particle[3]);
        Kernels.physics_step(Grid.Groups(1, 32), particles, model, 3, Phase.solid);
        Particle last = particles.ToArray()[2];
        Same((last.position.w, last.phase, last.neighbours[5], last.alive), (13f, Phase.solid, 42, true));
        Same(List(Kernels.gravity.ToArray()), "1 2");
        Same(Thrown(() => model.neighbours[6] = 0), "IndexOutOfRangeException");

        var total = DeviceArray.From(new long[1]);
        Kernels.sum_long(one, @in: DeviceArray.From(new[] { 1L << 40, 2 }), grid_: 2, total);
        Same(total.ToArray()[0], (1L << 40) + 2);

        var all = DeviceArray.From(new[] { default, new Packed { letter = 7, weight = 1.5 } });
        Kernels.weigh(one, all, new Flags { whole = 2 }, true, total);
        Packed heaviest = Kernels.heaviest.ToArray()[0];
        Same((heaviest.letter, heaviest.weight), (7, 3.5));

#if NET5_0_OR_GREATER
        var given = new odd_Shadowing { tag = 5, small_step = (System.Half)0.5 };
#else
        var given = new odd_Shadowing { tag = 5, small_step = 0x3800 };
#endif
        var result = DeviceArray.From(new float[1]);
        Kernels.unshadow_minus_1(one, given, result);
        Same(result.ToArray()[0], -5.5f);

        Views.@checked(one, new DeviceArray2D<float>(2, 3), total);
        Same(total.ToArray()[0], 231);
    }
}
