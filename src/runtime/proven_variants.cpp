#include "runtime/proven_variants.hpp"

#include <algorithm>
#include <cstring>

#include "passes/pipeline.hpp"
#include "runtime/kernel.hpp"
#include "runtime/small_list.hpp"

namespace isokern::runtime {
namespace {

// Once there are so many, only one without any failure is still added.
constexpr std::size_t most_variants = 4;

// It is not prepared, as a back end must fuse the same products in every variant.
ir::Module with_failures_told_apart(const ir::Module& module, ir::Function function) {
  passes::inline_calls(module, function);
  ir::Module source{module.files, module.data, {}, module.variables, module.messages};
  for_each_instruction(function.body, [&](ir::Instruction& failure) {
    if (!is_failure(failure.op)) return;
    source.messages.push_back(module.messages[failure.immediates[0]]);
    failure.immediates[0] = source.messages.size() - 1;
  });
  source.functions.push_back(std::move(function));
  return source;
}

std::size_t count(const std::vector<bool>& set) {
  return static_cast<std::size_t>(std::count(set.begin(), set.end(), true));
}

bool includes(const std::vector<bool>& set, const std::vector<bool>& part) {
  return std::equal(set.begin(), set.end(), part.begin(), std::greater_equal());
}

}  // namespace

ProvenVariants::ProvenVariants(ik_kernel& complete, const ir::Module& module, const ir::Function& function)
    : complete_(complete),
      source_(with_failures_told_apart(module, function)),
      prover_(passes::prepare(source_, function.name).kernel),
      verdicts_(prover_.inputs().size() + 1),
      all_failures_(module.messages.size()) {
  all_failures_.resize(source_.messages.size(), true);
}

ProvenVariants::~ProvenVariants() = default;

// The prover's inputs, then the width of pieces. False if the launch is empty or will be refused.
bool ProvenVariants::read_key(const ik_grid& grid, std::span<const ik_argument> arguments,
                              std::span<std::uint64_t> key) const {
  if (grid.rank > 3 || arguments.size() != complete_.user_parameter_count()) return false;
  std::uint64_t items = 1;
  for (std::uint32_t axis = 0; axis < grid.rank; ++axis) {
    const std::uint64_t size = grid.size[axis];
    if (size == 0 || (complete_.needs.groups && grid.group[axis] == 0)) return false;
    items = (items | size) >> 32 == 0 || items <= UINT64_MAX / size ? items * size : UINT64_MAX;
  }
  key.back() = passes::piece_bits_for(items);

  auto word = key.begin();
  for (const proof::Input& input : prover_.inputs()) {
    using enum proof::Input::Source;
    if (input.source == argument) {
      const ik_argument& given = arguments[input.index];
      if (given.bytes == nullptr || given.size != complete_.parameters[input.index].parameter.size)
        return false;
      *word = 0;
      std::memcpy(&*word, static_cast<const char*>(given.bytes) + input.offset, input.size);
    } else if (input.source == shared_bytes) {
      *word = grid.shared_bytes;
    } else if (input.index >= grid.rank) {
      *word = 1;
    } else {
      *word = input.source == grid_size ? grid.size[input.index] : std::max(grid.group[input.index], 1U);
    }
    ++word;
  }
  return true;
}

ik_kernel& ProvenVariants::choose(const ik_grid& grid, std::span<const ik_argument> arguments) {
  const SmallList<std::uint64_t> key(prover_.inputs().size() + 1);
  if (!read_key(grid, arguments, key.items)) return complete_;
  if (ik_kernel* remembered = verdicts_.find(key.items)) return *remembered;

  const std::lock_guard lock(mutex_);
  reached_.assign(all_failures_.size(), false);
  prover_.find_reachable(key.items, reached_);
  ik_kernel& chosen = variant_for_reached(static_cast<unsigned>(key.items.back()));
  verdicts_.add(key.items, &chosen);
  return chosen;
}

ik_kernel& ProvenVariants::variant_for_reached(unsigned piece_bits) {
  const std::size_t needed = count(reached_);
  if (needed == 0) piece_bits = passes::piece_bits_for(0);

  ik_kernel* best = piece_bits == passes::piece_bits_for(0) ? &complete_ : nullptr;
  std::size_t fewest = best != nullptr ? count(all_failures_) : SIZE_MAX;
  for (const Variant& variant : variants_) {
    if (variant.piece_bits != piece_bits || !includes(variant.kept, reached_) ||
        count(variant.kept) >= fewest)
      continue;
    best = variant.kernel.get();
    fewest = count(variant.kept);
  }
  const bool is_full = needed != 0 && variants_.size() >= most_variants;
  if (best != nullptr && (fewest == needed || is_full)) return *best;

  const std::vector<bool>& kept = is_full ? all_failures_ : reached_;
  ir::Function function = source_.functions[0];
  passes::remove_failures(function, kept);
  const passes::LoweredKernel lowered = passes::lower_to_arrays(source_, function, piece_bits);
  variants_.push_back({kept, piece_bits, std::make_unique<ik_kernel>(complete_, lowered)});
  return *variants_.back().kernel;
}

}  // namespace isokern::runtime
