// One launch of one of the library's own kernels.
#pragma once

#include "algorithms/tuple.hpp"

namespace isokern::algorithms {

// What an algorithm may choose its kernels by. No choice may change a result.
struct Hardware {
  static Hardware current();

  bool is_gpu;
  bool is_cpu_compiler;  // `cpu`: a group of one item is scalar code, and one of 32 is a vector or two
  bool is_interpreter;   // each instruction should serve some hundred items
  bool native_warps, ordered_groups;

  // Barriers cost nothing there, and shared memory is the cache.
  bool is_host() const { return is_cpu_compiler || is_interpreter; }
};

// Collects the arguments, then runs a kernel that is traced only the first time. So the kernel's code may
// depend on nothing but its name, the types of the arguments, and what has been passed through fix().
class Launch {
 public:
  // Each of these stands for a parameter while the kernel is traced.
  struct NumberArgument {
    AnyValue any() const;
    const Launch* launch = nullptr;
    std::size_t place = 0;
    Type type = Type::none;
  };
  struct IndexArgument : NumberArgument {
    Index operator*() const { return any().as<std::int64_t>(); }
  };
  struct ArrayArgument {
    TupleView operator*() const;
    const Launch* launch = nullptr;
    std::size_t place = 0;
    Layout layout;
  };

  explicit Launch(std::string name) : name_(std::move(name)), key_(name_) {}
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;
  ~Launch() = default;

  template <std::integral T>
  T fix(T number) {
    key_ += ' ';
    key_ += std::to_string(number);
    return number;
  }
  void fix(std::string_view text) { (key_ += ' ') += text; }

  NumberArgument number(Type type, std::uint64_t bits);
  IndexArgument index(std::uint64_t value) { return {number(Type::i64, value)}; }
  ArrayArgument array(const TypedArray& typed);

  using Body = std::function<void()>;
  void over_items(std::uint64_t count, const Body& body) { run({1, {count, 1, 1}, {}, 0, nullptr}, body); }
  void over_groups(std::uint64_t count, std::uint32_t items, const Body& body) {
    run({1, {count * items, 1, 1}, {items, 1, 1}, 0, nullptr}, body);
  }
  void run(const ik_grid& grid, const Body& body);

 private:
  struct Argument {
    ik_parameter parameter;
    ik_array array;
    std::uint64_t bits;
  };

  std::shared_ptr<ik_kernel> trace(const Body& body);

  std::string name_, key_;
  std::vector<Argument> arguments_;
  std::vector<ik_value> traced_;
};

}  // namespace isokern::algorithms
