#include <algorithm>
#include <map>
#include <set>

#include "passes/addresses.hpp"
#include "passes/alignment.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {
namespace {

constexpr unsigned widest_bytes = 16, most_elements = 4;

// Whether what follows it is sure to be reached, as after the rare cases of a math function.
bool always_ends(const Instruction& construct) {
  std::set<Label> inside{construct.label};
  bool ends = construct.op == Op::if_ || construct.op == Op::block;
  for (const Region& region : construct.regions) {
    for_each_instruction(region, [&](const Instruction& inner) {
      if (is_construct(inner.op)) inside.insert(inner.label);
      ends = ends && inner.op != Op::loop && (!is_jump(inner.op) || inside.contains(inner.label));
    });
  }
  return ends;
}

class Packer {
 public:
  explicit Packer(Function& kernel) : kernel_(kernel), out_(kernel), addresses_(split_addresses(kernel)) {
    // This changes nothing, but shows the writer every definition.
    out_.rewrite([](const Instruction&) { return false; });
  }

  void pack(Region& region) {
    for (Instruction& instruction : region) {
      for (Region& inner : instruction.regions) pack(inner);
    }
    Packs packs;
    find_packs(region, packs);
    if (packs.empty()) return;
    region = out_.collect([&] {
      out_.take_each(region, [&](Instruction& instruction) {
        const auto found = packs.find(&instruction);
        if (found == packs.end()) return out_.append(std::move(instruction));
        if (!found->second.empty()) write_pack(found->second);
      });
    });
  }

 private:
  using Members = std::vector<const Instruction*>;
  // Every member of a pack is a key. Only the one whose place the pack takes has the list.
  using Packs = std::map<const Instruction*, Members>;
  // Accesses that may all be done at once: by base and type, then by displacement.
  using Window = std::map<std::pair<ValueId, Type>, std::map<std::int64_t, const Instruction*>>;

  // Loads move up to the first of a pack, and stores down to the last.
  void find_packs(const Region& region, Packs& packs) const {
    Window unshared_loads, loads, stores;
    for (const Instruction& instruction : region) {
      const bool leaves = is_construct(instruction.op) || is_jump(instruction.op);
      const bool writes = kind_of(instruction.op) == Kind::writes;
      const bool reads_shared = kind_of(instruction.op) == Kind::reads && !instruction.unshared;
      if (leaves && !always_ends(instruction)) close(unshared_loads, packs);
      if (leaves || writes) close(loads, packs);
      const Type space = instruction.op == Op::load || instruction.op == Op::store
                             ? kernel_.type(instruction.operands[0])
                             : Type::none;
      const bool packable = space == Type::global_pointer || space == Type::shared_pointer;
      if (leaves || reads_shared || (writes && !(packable && can_join(stores, instruction))))
        close(stores, packs);
      if (!packable) continue;
      const Address address = addresses_[instruction.operands[0]];
      Window& window = writes ? stores : reads_shared ? loads : unshared_loads;
      window[{address.base, accessed_type(kernel_, instruction)}].emplace(address.displacement, &instruction);
    }
  }

  // Stores are reordered within a window, so it must be certain that they do not overlap.
  bool can_join(const Window& stores, const Instruction& store) const {
    const Address address = addresses_[store.operands[0]];
    return std::ranges::all_of(stores, [&](const auto& group) {
      return group.first == std::pair(address.base, accessed_type(kernel_, store)) &&
             !group.second.contains(address.displacement);
    });
  }

  void close(Window& window, Packs& packs) const {
    for (auto& [key, group] : window) {
      const unsigned size = size_of(key.second),
                     alignment = 1U << std::min(trailing_zeros(out_, key.first), 4U);
      for (unsigned count = std::min({alignment / size, widest_bytes / size, most_elements}); count > 1;
           count /= 2) {
        take_runs(group, size, count, packs);
      }
    }
    window.clear();
  }

  static void take_runs(std::map<std::int64_t, const Instruction*>& group, std::int64_t size,
                        std::int64_t count, Packs& packs) {
    for (auto start = group.begin(); start != group.end();) {
      Members members;
      auto end = start;
      for (; end != group.end() && std::ssize(members) < count &&
             end->first - start->first == std::ssize(members) * size;
           ++end) {
        members.push_back(end->second);
      }
      if (std::ssize(members) < count || start->first % (count * size) != 0) {
        ++start;
        continue;
      }
      for (const Instruction* member : members) packs[member];
      packs[is_load(members[0]->op) ? std::ranges::min(members) : std::ranges::max(members)] = members;
      start = group.erase(start, end);
    }
  }

  void write_pack(const Members& members) {
    const Instruction& lowest = *members[0];
    const Address address = addresses_[lowest.operands[0]];
    const ValueId displacement = out_.constant(Type::i64, static_cast<std::uint64_t>(address.displacement));
    Instruction packed{
        .op = is_load(lowest.op) ? Op::packed_load : Op::packed_store,
        .unshared = lowest.unshared,
        .immediates = {members.size() * size_of(accessed_type(kernel_, lowest))},
        .operands = {out_.emit(Op::offset, kernel_.type(address.base), {address.base, displacement}, {1})}};
    for (const Instruction* member : members) {
      if (is_load(member->op)) packed.results.push_back(member->result());
      if (is_store(member->op)) packed.operands.push_back(member->operands[1]);
    }
    out_.append(std::move(packed));
  }

  Function& kernel_;
  Writer out_;
  std::vector<Address> addresses_;
};

}  // namespace

void pack_accesses(Function& kernel) { Packer(kernel).pack(kernel.body); }

}  // namespace isokern::passes
