#include "runtime/hidden_arrays.hpp"

#include <algorithm>

#include "ir/pattern.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/launch.hpp"
#include "runtime/output.hpp"
#include "runtime/small_list.hpp"
#include "runtime/storage.hpp"
#include "runtime/variables.hpp"

namespace isokern::runtime {

// Zeros that one launch has to itself.
struct Words {
  Words() = default;
  explicit Words(std::uint64_t count) : array{std::make_shared<Storage>(8 * count), 0, 8 * count} {}

  std::span<const std::uint64_t> fetch() const {
    const std::lock_guard lock(array.storage->mutex);
    const void* memory =
        host_pointer(array.storage->make_valid(MemorySpace::host(), {"a kernel's checks or messages"}));
    return {static_cast<const std::uint64_t*>(memory), array.size / 8};
  }

  ik_array array;
};

namespace {

// The launch would refuse it too, but could not name it.
void check_guards(const std::string& name, Storage& storage, const ik_parameter_info& use) {
  const std::lock_guard lock(storage.mutex);
  if ((use.reads == 0 && use.writes == 0) ||
      (storage.write_guards == 0 && (use.writes == 0 || storage.read_guards == 0)))
    return;
  throw Failure(IK_ERROR_ARRAY_IN_USE, format("it uses the variable \"$\", on which the host still holds a "
                                              "guard; let the guard go out of scope first",
                                              name));
}

// "4 of 5", or "(1, 2) of (3, 4)" with the slowest axis first.
std::string item_name(const ik_grid& grid, PlaceInGrid place, std::uint64_t item) {
  std::string index, size;
  for (std::uint32_t axis = 0; axis < grid.rank; item /= grid.size[axis++]) {
    const bool is_cut = axis + 1 == grid.rank && place.rows != 0;
    index.insert(
        0, format("$$", item % grid.size[axis] + (is_cut ? place.first_row : 0), axis == 0 ? "" : ", "));
    size.insert(0, format("$$", is_cut ? place.rows : grid.size[axis], axis == 0 ? "" : ", "));
  }
  return format(grid.rank == 1 ? "$ of $" : "($) of ($)", index, size);
}

}  // namespace

// A status that a launch has left as zeros serves the next one, which then allocates and clears nothing.
class HiddenArrays::StatusPool {
 public:
  explicit StatusPool(std::uint64_t words) : words_(words) {}

  Words take() {
    const std::lock_guard lock(mutex_);
    if (clean_.empty()) return Words(words_);
    Words taken = std::move(clean_.back());
    clean_.pop_back();
    return taken;
  }

  void give_back(Words clean) {
    const std::lock_guard lock(mutex_);
    clean_.push_back(std::move(clean));
  }

 private:
  std::uint64_t words_;
  std::mutex mutex_;
  std::vector<Words> clean_;
};

HiddenArrays::HiddenArrays(const passes::LoweredKernel& lowered)
    : prints_(lowered.prints),
      failures_(lowered.failures),
      statuses_(std::make_shared<StatusPool>(lowered.status_words)),
      piece_bits_(lowered.piece_bits) {}

HiddenArrays::HiddenArrays(const HiddenArrays& complete, const passes::LoweredKernel& lowered)
    : HiddenArrays(lowered) {
  variables_ = complete.variables_;
}

HiddenArrays::HiddenArrays(const ik_module& module, const passes::LoweredKernel& lowered)
    : HiddenArrays(lowered) {
  for (const std::size_t index : lowered.variables)
    variables_.push_back({module.module.variables[index].name, variable_array(module, index)});
}

std::string HiddenArrays::printed_text(std::span<const std::uint64_t> log) const {
  // The log ends at a zero. A kernel that writes out of bounds could have put anything there.
  std::vector<std::span<const std::uint64_t>> records;
  while (!log.empty() && log[0] - 1 < prints_.size()) {
    const std::size_t size = passes::record_header_words + prints_[log[0] - 1].types.size();
    if (size > log.size()) break;
    records.push_back(log.first(size));
    log = log.subspan(size);
  }
  // Each item's own are in order already.
  std::ranges::sort(records, {}, [](const auto& record) { return std::pair(record[1], record.data()); });
  std::string text;
  std::vector<ir::PrintArgument> arguments;
  for (const auto& record : records) {
    const passes::MessageSite& site = prints_[record[0] - 1];
    arguments.clear();
    for (const ir::Type type : site.types)
      arguments.push_back({type, record[passes::record_header_words + arguments.size()]});
    text += ir::fill_in(site.text, arguments);
  }
  return text;
}

std::optional<Failure> HiddenArrays::first_failure(std::span<const std::uint64_t> status,
                                                   const ik_device& device, const ik_grid& grid,
                                                   PlaceInGrid place) const {
  const auto key_of = [&](const passes::FailureSite& site) { return status[site.first_word] >> piece_bits_; };
  const auto site = std::ranges::max_element(failures_, {}, key_of);
  if (site == failures_.end() || key_of(*site) == 0) return std::nullopt;

  std::vector<ir::PrintArgument> numbers;
  std::uint64_t word = site->first_word;
  for (const ir::Type type : site->types) {
    numbers.push_back({type});
    for (unsigned shift = 0; shift < width_of(type); shift += piece_bits_)
      numbers.back().bits |= (status[word++] & UINT64_MAX >> (64 - piece_bits_)) << shift;
  }
  return Failure(site->status,
                 format("$ $ (work item $, on $)", site->where, ir::fill_in(site->text, numbers),
                        item_name(grid, place, ~status[site->first_word] >> piece_bits_), device.name));
}

std::optional<Failure> HiddenArrays::launch(ik_kernel& kernel, const ik_device& device, const ik_grid& grid,
                                            std::span<const ik_argument> arguments, PlaceInGrid place) const {
  if (arguments.size() != kernel.user_parameter_count()) {
    throw Failure(IK_ERROR_ARGUMENT, format("it takes $ arguments, and was given $",
                                            kernel.user_parameter_count(), arguments.size()));
  }
  const SmallList<ik_argument> list(kernel.parameters.size());
  const std::span all = list.items;
  std::ranges::copy(arguments, all.begin());
  std::size_t passed = arguments.size();
  const auto pass = [&](ik_array& array) { all[passed++] = {&array, nullptr, 0}; };
  for (const Variable& variable : variables_) {
    check_guards(variable.name, *variable.array->storage, kernel.parameters[passed]);
    pass(*variable.array);
  }
  if (!has_messages()) {
    runtime::launch(kernel, device, grid, all);
    return std::nullopt;
  }

  Words status_words = statuses_->take(), log;
  pass(status_words.array);
  if (!prints_.empty()) {
    log = Words(passes::log_words);
    pass(log.array);
  }
  runtime::launch(kernel, device, grid, all);

  const std::span status = status_words.fetch();
  if (std::ranges::count(status, 0) == std::ssize(status)) {
    statuses_->give_back(std::move(status_words));
    return std::nullopt;
  }
  if (status[passes::status_words_wanted] != 0) {
    std::string text = printed_text(log.fetch());
    if (status[passes::status_dropped] != 0) {
      text += format("$isokern: kernel \"$\" printed too much; $ messages were dropped\n",
                     text.empty() || text.ends_with('\n') ? "" : "\n", kernel.name,
                     status[passes::status_dropped]);
    }
    write_output(text);
  }
  return first_failure(status, device, grid, place);
}

}  // namespace isokern::runtime
