using System.Dynamic;
using System.Reflection;
using Cudafy.Translator;

namespace Cudafy.Host;

// Launches by name and through `dynamic`. A kernel with checks that could fail has finished when its launch returns.
public abstract unsafe partial class GPGPU
{
    /// <summary>One block of one thread.</summary>
    public dynamic Launch() => Launch(1, 1);

    /// <summary>Gives an object that has each kernel as a method.</summary>
    public dynamic Launch(dim3 gridSize, dim3 blockSize, int streamId = -1) => new DynamicLauncher(this, gridSize, blockSize, streamId);

    public void Launch(dim3 gridSize, dim3 blockSize, string methodName, params object?[] arguments) =>
        LaunchAsync(gridSize, blockSize, DefaultStream, methodName, arguments);

    public void LaunchAsync(dim3 gridSize, dim3 blockSize, int streamId, string methodName, params object?[] arguments)
    {
        using Turn turn = TakeTurn();
        // A lone null binds to the whole list.
        FindKernel(methodName).Launch(this, Stream(streamId), GridOf(gridSize, blockSize), arguments ?? [null]);
    }

    private static ik_grid GridOf(dim3 blocks, dim3 threads)
    {
        // No more axes than it uses, so that an error names its thread in the program's own terms.
        var grid = new ik_grid { rank = (blocks.z, threads.z) != (1, 1) ? 3u : (blocks.y, threads.y) != (1, 1) ? 2u : 1u };
        for (int axis = 0; axis < grid.rank; axis++)
        {
            (int count, int size) = (blocks.Along(axis, beyond: 1), threads.Along(axis, beyond: 1));
            if (count < 1 || size < 1) throw new CudafyHostException($"a launch cannot have {blocks} blocks of {threads} threads");
            grid.size[axis] = (ulong)count * (ulong)size;
            grid.group[axis] = (uint)size;
        }
        return grid;
    }

    private void LaunchMethod(dim3 gridSize, dim3 blockSize, int streamId, Delegate action, object?[] arguments)
    {
        using Turn turn = TakeTurn();
        MethodInfo method = action.Method;
        LoadedKernel kernel = FindKernel(Translation.NameOf(method));
        if (kernel.Info.Owner != method.DeclaringType?.ToString())
            throw new CudafyHostException($"the loaded kernel \"{kernel.Info}\" is of {kernel.Info.Owner}, not of {method.DeclaringType}");
        kernel.Launch(this, Stream(streamId), GridOf(gridSize, blockSize), arguments);
    }

    private sealed class DynamicLauncher(GPGPU gpu, dim3 gridSize, dim3 blockSize, int streamId) : DynamicObject
    {
        public override bool TryInvokeMember(InvokeMemberBinder binder, object?[]? args, out object? result)
        {
            if (binder.CallInfo.ArgumentNames.Count != 0)
                throw new CudafyHostException($"kernel \"{binder.Name}\" takes its arguments in order, and not by name");
            gpu.LaunchAsync(gridSize, blockSize, streamId, binder.Name, args ?? []);
            result = null;
            return true;
        }
    }
}
