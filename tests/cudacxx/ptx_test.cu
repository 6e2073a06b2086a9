#include "on_both_sides.cuh"

CUDA_TEST(InlinePtx, special_registers) {
  const Results seen = on_device(40, [] __device__(int) {
    unsigned lane, below;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
    return 1000LL * below + lane;
  });
  for (int i = 0; i < 40; ++i) CHECK_EQ(seen[i], 1000 * ((1LL << i % 32) - 1) + i % 32);
}

CUDA_TEST(InlinePtx, bits_follow_the_rules_of_ptx) {
  CHECK_EQ(on_device(8,
                     [] __device__(int i) {
                       const unsigned x = 0x8765f321 + i / 8;
                       unsigned r[8];
                       asm("shl.b32 %0, %1, 32;" : "=r"(r[0]) : "r"(x));
                       asm("shr.s32 %0, %1, %2;" : "=r"(r[1]) : "r"(x), "n"(40));
                       asm("bfe.u32 %0, %1, 12, 8;" : "=r"(r[2]) : "r"(x));
                       asm("bfe.s32 %0, %1, 8, 8;" : "=r"(r[3]) : "r"(x));
                       asm("bfi.b32 %0, 0xabc, %1, 4, 8;" : "=r"(r[4]) : "r"(x));
                       asm("prmt.b32 %0, %1, 0x44332211, 0x9703;" : "=r"(r[5]) : "r"(x));
                       asm("lop3.b32 %0, %1, 0xffff, 0xff00, 0x6a;" : "=r"(r[6]) : "r"(x));
                       asm("mul.hi.u32 %0, %1, 256;" : "=r"(r[7]) : "r"(x));
                       return r[i];
                     }),
           Results{0, 0xffffffff, 0x5f, 0xfffffff3, 0x8765fbc1, 0xff442187, 0x0c21, 0x87});
}

CUDA_TEST(InlinePtx, registers_predicates_and_lists) {
  CHECK_EQ(on_device(3,
                     [] __device__(int i) {
                       long long wide = (7LL << 32) + i;
                       asm("{ .reg .b32 low, high; .reg .pred odd;\n"
                           "  mov.b64 {low, high}, %0; // split; then join\n"
                           "  setp.eq.u32 odd, low, 1;\n"
                           "  @!odd add.s32 high, high, -2;\n"
                           "  mov.b64 %0, {high, low}; }"
                           : "+l"(wide));
                       return wide;
                     }),
           Results{5, (1LL << 32) + 7, (2LL << 32) + 5});
}

CUDA_TEST(InlinePtx, loads_and_floats) {
  const DeviceVector<float> numbers(std::vector<float>{0, 0, 2.5F, 4});
  CHECK_EQ(on_device(1,
                     [at = numbers.data()] __device__(int) {
                       float x, y;
                       int rounded;
                       asm("ld.global.nc.v2.f32 {%0, %1}, [%2+8];" : "=f"(x), "=f"(y) : "l"(at));
                       asm("fma.rn.f32 %0, %0, %1, 0f3F000000;" : "+f"(x) : "f"(y));
                       asm("cvt.rpi.s32.f32 %0, %1;" : "=r"(rounded) : "f"(x));
                       return rounded;
                     }),
           Results{11});
}

CUDA_TEST(InlinePtx, a_shuffle_says_whether_its_lane_exists) {
  const Results sums = on_device(32, [] __device__(int i) {
    asm volatile(
        "{ .reg .s32 other; .reg .pred exists; shfl.sync.up.b32 other|exists, %0, 2, 0, -1; @exists add.s32 "
        "%0, %0, other; }"
        : "+r"(i));
    return i;
  });
  for (int i = 0; i < 32; ++i) CHECK_EQ(sums[i], i < 2 ? i : 2 * i - 2);
}
