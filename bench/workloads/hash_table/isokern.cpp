#include "harness/data.hpp"
#include "workloads/hash_table/job.hpp"

namespace bench::hash_table {
namespace {

void insert(ik::View<const std::uint32_t> keys, ik::View<Slot> slots, ik::Value<int> bits) {
  auto i = ik::index();
  auto key = keys[i];
  auto place = key * multiplier >> (32 - bits);
  auto entry = ik::cast<Slot>(i) << 32 | key;
  ik::loop_while([&] { return ik::atomic_cas(slots[place], Slot{0}, entry) != 0; },
                 [&] { place = (place + 1) & ((1U << bits) - 1); });
}

// Each step can be undone, so the keys differ, and none is 0.
std::uint32_t key_at(std::size_t i) {
  auto x = static_cast<std::uint32_t>(i + 1);
  for (int round = 0; round < 3; ++round) x = (x ^ (x >> 15)) * 0x2c1b3c6d;
  return x;
}

// Which of two colliding keys moves on is a race. So every key is looked up, and the hash is of the slots in
// use.
class Table : public Twin<Slot, 1>, public Checkable {
 public:
  Table(const Contest& contest, int bits) : Twin(contest, std::size_t{1} << bits), bits_(bits) {}

  void erase(Side side) override { fill(side, 0xff); }

  Verdict check(Side side) override {
    return inspect(side, [&](const Slot* slots) {
      const std::size_t size = array.size(), count = size / 2;
      std::size_t used = 0, lost = 0;
      std::uint64_t hash = 0;
#pragma omp parallel for reduction(+ : used, hash)
      for (std::size_t place = 0; place < size; ++place) {
        used += slots[place] != 0 ? 1 : 0;
        hash += slots[place] != 0 ? scramble(place) : 0;
      }
      if (used != count) return Verdict{used > count ? used - count : count - used, hash};
#pragma omp parallel for reduction(+ : lost)
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t key = key_at(i);
        std::size_t place = key * multiplier >> (32 - bits_);
        while (slots[place] != 0 && static_cast<std::uint32_t>(slots[place]) != key)
          place = (place + 1) % size;
        if (slots[place] != (Slot{i} << 32 | key)) ++lost;
      }
      return Verdict{lost, hash};
    });
  }

 private:
  int bits_;
};

void enter(Contest& contest) {
  const auto count = static_cast<int>(contest.items() / 4);
  const int bits = std::countr_zero(2U * count);
  const Input<std::uint32_t> keys(contest, count, key_at);
  Table table(contest, bits);

  const ik::Kernel empty([](ik::View<Slot> slots) { slots[ik::index()] = Slot{}; }, {.name = "empty"});
  contest.add_isokern_steps({&table}, insert, [&](const auto& kernel, const ik::Device& device) {
    empty.launch_on(device, table.array.size(), table.array);
    kernel.launch_on(device, count, keys.array, table.array, bits);
  });
  contest.add_peers({&table}, Job{keys.peer(), table.peer(), count, bits});
  contest.run();
}

const bool added = add_workload({"hash_table", enter, comparisons_with_every_peer()});

}  // namespace
}  // namespace bench::hash_table
