using Isokern.Import.Library;

namespace Cudafy;

/// <summary>A kernel's view of its own thread. It takes no argument at a launch, and exists only on a device.</summary>
#pragma warning disable CA1822 // Kernels reach these through their parameter.
public sealed class GThread
{
    private GThread() { }

    public dim3 threadIdx => new(Group.LocalIndex);
    public dim3 blockIdx => new(Group.Index);
    public dim3 blockDim => new(Group.Size);
    public dim3 gridDim => new(Group.Count);
    /// <summary>32 on every device.</summary>
    public int warpSize => Warp.Size;

    public int get_local_id(int dimension) => threadIdx.Along(dimension, beyond: 0);

    public int get_group_id(int dimension) => blockIdx.Along(dimension, beyond: 0);

    public int get_local_size(int dimension) => blockDim.Along(dimension, beyond: 1);

    public int get_num_groups(int dimension) => gridDim.Along(dimension, beyond: 1);

    public int get_global_id(int dimension) => get_group_id(dimension) * get_local_size(dimension) + get_local_id(dimension);

    public int get_global_size(int dimension) => get_num_groups(dimension) * get_local_size(dimension);

    /// <summary>An array of constant size that the block shares. Each call in the source has its own, whatever its name.</summary>
    public T[] AllocateShared<T>(string varName, int x) => Primitives.SharedArray<T[]>(x);

    /// <inheritdoc cref="AllocateShared{T}(string, int)"/>
    public T[,] AllocateShared<T>(string varName, int x, int y) => Primitives.SharedArray<T[,]>(x, y);

    /// <inheritdoc cref="AllocateShared{T}(string, int)"/>
    public T[,,] AllocateShared<T>(string varName, int x, int y, int z) => Primitives.SharedArray<T[,,]>(x, y, z);

    public void SyncThreads() => Group.Barrier();

    public int SyncThreadsCount(bool condition) => Group.BarrierCount(condition);

    /// <summary>A vote of the warp. All its threads that have not returned must take part.</summary>
    public bool Any(bool predicate) => Warp.Any(predicate);

    /// <inheritdoc cref="Any"/>
    public bool All(bool predicate) => Warp.All(predicate);

    /// <inheritdoc cref="Any"/>
    public int Ballot(bool predicate) => (int)Warp.Ballot(predicate);
}
