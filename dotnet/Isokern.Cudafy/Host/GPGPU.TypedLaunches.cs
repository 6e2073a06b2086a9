namespace Cudafy.Host;

// The launches whose arguments the C# compiler checks, for each length of Action.
public abstract partial class GPGPU
{
    public void Launch<T1>(dim3 gridSize, dim3 blockSize, Action<GThread, T1> action, T1 t1) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1]);

    public void Launch<T1, T2>(dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2> action, T1 t1, T2 t2) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2]);

    public void Launch<T1, T2, T3>(dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3> action, T1 t1, T2 t2, T3 t3) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3]);

    public void Launch<T1, T2, T3, T4>(dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4> action, T1 t1, T2 t2, T3 t3, T4 t4) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4]);

    public void Launch<T1, T2, T3, T4, T5>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5]);

    public void Launch<T1, T2, T3, T4, T5, T6>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6,
        T7 t7) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6,
        T7 t7, T8 t8) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7, t8]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6,
        T7 t7, T8 t8, T9 t9) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5,
        T6 t6, T7 t7, T8 t8, T9 t9, T10 t10) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11> action, T1 t1, T2 t2, T3 t3, T4 t4,
        T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14> action, T1 t1, T2 t2,
        T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13, T14 t14) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14]);

    public void Launch<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14, T15>(
        dim3 gridSize, dim3 blockSize, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14, T15> action, T1 t1,
        T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13, T14 t14, T15 t15) =>
        LaunchMethod(gridSize, blockSize, DefaultStream, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15]);

    public void LaunchAsync<T1>(dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1> action, T1 t1) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1]);

    public void LaunchAsync<T1, T2>(dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2> action, T1 t1, T2 t2) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2]);

    public void LaunchAsync<T1, T2, T3>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3> action, T1 t1, T2 t2, T3 t3) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3]);

    public void LaunchAsync<T1, T2, T3, T4>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4> action, T1 t1, T2 t2, T3 t3, T4 t4) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4]);

    public void LaunchAsync<T1, T2, T3, T4, T5>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5,
        T6 t6) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5,
        T6 t6, T7 t7) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8> action, T1 t1, T2 t2, T3 t3, T4 t4,
        T5 t5, T6 t6, T7 t7, T8 t8) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7, t8]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9> action, T1 t1, T2 t2, T3 t3, T4 t4,
        T5 t5, T6 t6, T7 t7, T8 t8, T9 t9) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10> action, T1 t1, T2 t2, T3 t3,
        T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11> action, T1 t1, T2 t2,
        T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12> action, T1 t1,
        T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13> action, T1 t1,
        T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14> action,
        T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13, T14 t14) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14]);

    public void LaunchAsync<T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14, T15>(
        dim3 gridSize, dim3 blockSize, int streamId, Action<GThread, T1, T2, T3, T4, T5, T6, T7, T8, T9, T10, T11, T12, T13, T14,
        T15> action, T1 t1, T2 t2, T3 t3, T4 t4, T5 t5, T6 t6, T7 t7, T8 t8, T9 t9, T10 t10, T11 t11, T12 t12, T13 t13, T14 t14, T15 t15) =>
        LaunchMethod(gridSize, blockSize, streamId, action, [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15]);
}
