// The other tests mean something only if the emulator has PTX's quirks, and refuses what a GPU would.
#include <gmock/gmock.h>

#include <cstring>

#include "cuda/emulator/fault.hpp"
#include "cuda/emulator/parser.hpp"
#include "cuda/emulator/thread.hpp"

namespace fake_cuda {
namespace {

// Runs `body` on a block, with the address of 16 bytes of junk in %rd0. Gives the first 8 of them.
std::uint64_t memory_after(const std::string& body, unsigned threads = 1) {
  Memory memory;
  const std::uint64_t address = memory.allocate(16);
  const Program program = parse(
      ".version 4.0 .target sm_50 .address_size 64 .visible .entry test(.param .u64 out) {"
      ".reg .pred %p<2>; .reg .b32 %r<3>; .reg .b64 %rd<3>; .reg .f32 %f<2>; ld.param.u64 %rd0, [out];\n" +
          body + "}",
      memory);
  run({&program.entries.at("test"),
       &memory,
       {1, 1, 1},
       {threads, 1, 1},
       std::as_bytes(std::span(&address, 1))});
  std::uint64_t result = 0;
  std::memcpy(&result, memory.bytes_at(address, 8), 8);
  return result;
}

std::uint32_t r0_after(const std::string& body) {
  return static_cast<std::uint32_t>(memory_after(body + "st.global.u32 [%rd0], %r0;"));
}
std::uint64_t rd1_after(const std::string& body) {
  return memory_after(body + "st.global.u64 [%rd0], %rd1;");
}

void expect_refused(const std::string& body, const std::string& message) {
  EXPECT_THAT([&] { memory_after(body); }, testing::ThrowsMessage<Fault>(testing::HasSubstr(message)))
      << body;
}

constexpr auto junk32 = static_cast<std::uint32_t>(junk);

TEST(Emulator, StartsSharedMemoryAsJunkAndGuardsItsEnd) {
  EXPECT_EQ(r0_after(".shared .align 4 .b8 s[8]; ld.shared.u32 %r0, [s+4];"), junk32);
  expect_refused(".shared .align 4 .b8 s[8]; ld.shared.u32 %r0, [s+8];", "outside its variable");
}

TEST(Emulator, CountsExitedThreadsAsArrived) {
  const std::string ten_stay = "mov.u32 %r0, %tid.x; setp.lt.u32 %p0, %r0, 10; @!%p0 ret;";
  const std::string store = "cvt.u64.u32 %rd1, %r1; st.global.u64 [%rd0], %rd1;";
  EXPECT_EQ(memory_after(ten_stay + "bar.red.popc.u32 %r1, 0, %p0;" + store, 70), 10);
  EXPECT_EQ(memory_after(ten_stay + "vote.sync.ballot.b32 %r1, %p0, -1;" + store, 70), 0x3ff);
}

TEST(Emulator, ReportsDeadlocks) {
  expect_refused("spin: ld.volatile.global.u32 %r0, [%rd0]; bra spin;", "deadlock");
  const std::string split =
      "mov.u32 %r0, %tid.x; setp.eq.u32 %p0, %r0, 0; @%p0 bar.warp.sync 3; @!%p0 bar.sync 0;";
  EXPECT_THAT([&] { memory_after(split, 2); }, testing::ThrowsMessage<Fault>(testing::HasSubstr("deadlock")));
  expect_refused("bar.warp.sync 2;", "not in its own mask");
}

TEST(Emulator, ClampsShifts) {
  EXPECT_EQ(r0_after("shl.b32 %r0, 1, 33;"), 0);
  EXPECT_EQ(r0_after("shr.u32 %r0, -8, 32;"), 0);
  EXPECT_EQ(r0_after("shr.s32 %r0, -8, 33;"), 0xffff'ffff);
  EXPECT_EQ(rd1_after("shl.b64 %rd1, 1, 33;"), std::uint64_t{1} << 33);
}

TEST(Emulator, ConvertsNanAsPtxDoes) {
  EXPECT_EQ(r0_after("cvt.rzi.s32.f32 %r0, 0f7fc00000;"), 0);
  EXPECT_EQ(r0_after("cvt.rzi.u32.f64 %r0, 0d7ff8000000000000;"), 0x8000'0000);
  EXPECT_EQ(rd1_after("cvt.rzi.s64.f32 %rd1, 0f7fc00000;"), std::uint64_t{1} << 63);
  EXPECT_EQ(r0_after("cvt.rzi.s32.f32 %r0, 0f7f800000;"), 0x7fff'ffff);
  EXPECT_EQ(r0_after("add.rn.f32 %r0, 0fffc00001, 0f3f800000;"), 0x7fff'ffff);
}

TEST(Emulator, GivesJunkForWhatIsUndefined) {
  EXPECT_EQ(r0_after("div.u32 %r0, 7, 0;"), junk32);
  EXPECT_EQ(r0_after("div.s32 %r0, 0x80000000, -1;"), junk32);
  EXPECT_EQ(r0_after(""), junk32);
  EXPECT_EQ(r0_after("ld.global.u32 %r0, [%rd0+8];"), junk32);
  EXPECT_EQ(r0_after(".local .align 4 .b8 a[4]; ld.local.u32 %r0, [a];"), junk32);
}

TEST(Emulator, TellsOrderedComparisonsFromUnordered) {
  EXPECT_EQ(r0_after("setp.ne.f32 %p0, 0f7fc00000, 0f00000000; selp.u32 %r0, 1, 2, %p0;"), 2);
  EXPECT_EQ(r0_after("setp.neu.f32 %p0, 0f7fc00000, 0f00000000; selp.u32 %r0, 1, 2, %p0;"), 1);
}

TEST(Emulator, ReachesLocalMemoryThroughGenericAddresses) {
  EXPECT_EQ(r0_after(".local .align 4 .b8 a[8]; cvta.local.u64 %rd1, a; st.u32 [%rd1+4], 7; "
                     "cvta.to.local.u64 %rd2, %rd1; ld.local.u32 %r0, [%rd2+4];"),
            7);
}

TEST(Emulator, LetsOtherThreadsRunWhileOneSpins) {
  const std::string first_waits_for_second = R"(
    mov.u32 %r0, %tid.x; setp.eq.u32 %p0, %r0, 0; @%p0 bra wait;
    st.global.u64 [%rd0], 1; ret;
    wait: ld.global.u64 %rd1, [%rd0]; setp.ne.u64 %p1, %rd1, 1; @%p1 bra wait;
    st.global.u64 [%rd0], 2;)";
  EXPECT_EQ(memory_after(first_waits_for_second, 2), 2);
}

TEST(Emulator, RefusesWhatItDoesNotKnow) {
  expect_refused("frobnicate.u32 %r0, %r1;", "line 2: the emulator does not know `frobnicate.u32`");
  expect_refused("add.f32 %f0, %f1, %f1;", "does not know `add.f32`");
  expect_refused("add.rn.ftz.f32 %f0, %f1, %f1;", "does not know `add.rn.ftz.f32`");
  expect_refused("cvt.f32.s32 %f0, %r0;", "does not know `cvt.f32.s32`");
  expect_refused("ld.global.v4.u64 {%rd1, %rd1, %rd1, %rd1}, [%rd0];", "does not know `ld.global.v4.u64`");
}

TEST(Emulator, RefusesMalformedText) {
  expect_refused("add.u32 %r0, %rd0, 1;", "`%rd0` has the wrong type");
  expect_refused("add.u32 %r0, %f0, 1;", "`%f0` has the wrong type");
  expect_refused("mov.u32 %r3, 0;", "`%r3` is not declared");
  expect_refused("bra nowhere;", "there is no label `nowhere`");
  expect_refused("// größe\n", "PTX must be ASCII");
}

TEST(Emulator, RefusesBadAccesses) {
  expect_refused("ld.global.u32 %r0, [%rd0+2];", "line 2: an access is misaligned");
  expect_refused("ld.global.v2.u32 {%r0, %r1}, [%rd0+4];", "misaligned");
  expect_refused("st.global.u8 [%rd0+16], 0;", "outside this GPU's allocations");
  expect_refused("ld.global.u8 %r0, [%rd0+-1];", "outside this GPU's allocations");
  expect_refused("ld.param.u32 %r0, [out+8];", "outside its variable");
  expect_refused(".local .align 4 .b8 a[4]; .local .align 4 .b8 b[4]; st.local.u32 [a+4], 0;",
                 "outside its variable");
  expect_refused("st.global.u8 [%rd0+1], 0; ld.global.nc.u32 %r0, [%rd0];",
                 "reads what this launch has written");
}

}  // namespace
}  // namespace fake_cuda
