#include "algorithms/launch.hpp"

#include <algorithm>
#include <unordered_map>

#include "isokern/lang/trace.hpp"
#include "platform/fork_safe_mutex.hpp"
#include "platform/processor.hpp"
#include "runtime/devices.hpp"
#include "runtime/make_kernel.hpp"
#include "runtime/snapshot.hpp"

namespace isokern::algorithms {
namespace {

// Keeps the kernels that were used last.
class KernelCache {
 public:
  std::shared_ptr<ik_kernel> find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    found->second.last_use = ++clock_;
    return found->second.kernel;
  }

  // Gives the kernel to use, which is another thread's if that came first.
  std::shared_ptr<ik_kernel> add(const std::string& key, const std::shared_ptr<ik_kernel>& kernel) {
    std::shared_ptr<ik_kernel> evicted;  // released after the lock
    const std::lock_guard lock(mutex_);
    if (entries_.size() == capacity) {
      const auto oldest =
          std::ranges::min_element(entries_, {}, [](const auto& entry) { return entry.second.last_use; });
      evicted = std::move(oldest->second.kernel);
      entries_.erase(oldest);
    }
    return entries_.emplace(key, Entry{kernel, ++clock_}).first->second.kernel;
  }

 private:
  static constexpr std::size_t capacity = 512;

  struct Entry {
    std::shared_ptr<ik_kernel> kernel;
    std::uint64_t last_use;
  };

  platform::ForkSafeMutex mutex_;
  std::unordered_map<std::string, Entry> entries_;
  std::uint64_t clock_ = 0;
};

}  // namespace

Hardware Hardware::current() {
  const ik_device_info& info = runtime::current_device().info;
  const std::string_view backend = info.backend;
  return {info.is_gpu != 0, backend == "cpu", backend == "interp", info.native_warps != 0,
          info.ordered_groups != 0};
}

AnyValue Launch::NumberArgument::any() const {
  return AnyValue(static_cast<Type>(launch->arguments_[place].parameter.type), launch->traced_[place])
      .converted(type);
}

TupleView Launch::ArrayArgument::operator*() const {
  return {{launch->traced_[place], IK_PTR_GLOBAL}, layout};
}

Launch::NumberArgument Launch::number(Type type, std::uint64_t bits) {
  fix(name_of(type));
  const auto passed = static_cast<ik_type>(type == Type::boolean ? Type::u8 : type);
  arguments_.push_back({{passed, IK_VOID, size_of(type), size_of(type)}, {}, bits});
  return {this, arguments_.size() - 1, type};
}

// An array that is given twice is passed once, so that an update in place does not look like aliasing.
Launch::ArrayArgument Launch::array(const TypedArray& typed) {
  const auto earlier = std::ranges::find_if(arguments_, [&](const Argument& argument) {
    return runtime::are_same(argument.array, typed.array) && argument.parameter.size == typed.layout.size;
  });
  const auto place = fix(static_cast<std::size_t>(earlier - arguments_.begin()));
  if (place == arguments_.size())
    arguments_.push_back({{IK_PTR_GLOBAL, IK_VOID, typed.layout.size, 1}, typed.array, 0});
  std::uint32_t& alignment = arguments_[place].parameter.alignment;
  alignment = std::max(alignment, typed.layout.alignment());
  fix(typed.layout.text());
  return {this, place, typed.layout};
}

std::shared_ptr<ik_kernel> Launch::trace(const Body& body) {
  const platform::IeeeFloatMode mode;  // for the constants that the body works out
  const detail::ModuleHandle module = detail::build_module([&] {
    detail::check(ik_build_begin_kernel(name_.c_str(), IK_FLOAT_EXACT));
    for (const Argument& argument : arguments_)
      traced_.push_back(detail::make(ik_build_parameter, &argument.parameter));
    body();
    detail::check(ik_build_end_function(nullptr, 0));
  });
  return runtime::make_kernel(*module, name_);
}

void Launch::run(const ik_grid& grid, const Body& body) {
  if (std::ranges::count(grid.size, 0) != 0) return;
  auto& cache = immortal<KernelCache>();
  std::shared_ptr<ik_kernel> kernel = cache.find(key_);
  if (!kernel) kernel = cache.add(key_, trace(body));

  std::vector<ik_argument> passed;
  passed.reserve(arguments_.size());
  for (Argument& argument : arguments_) {
    // A number is the low bytes of its bits.
    passed.push_back(argument.array.storage ? ik_argument{&argument.array, nullptr, 0}
                                            : ik_argument{nullptr, &argument.bits, argument.parameter.size});
  }
  rethrow(ik_launch(kernel.get(), nullptr, &grid, passed.data(), passed.size(), nullptr));
}

}  // namespace isokern::algorithms
