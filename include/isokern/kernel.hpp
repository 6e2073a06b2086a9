#pragma once

#include <functional>

#include "isokern/argument.hpp"
#include "isokern/grid.hpp"
#include "isokern/module.hpp"
#include "isokern/queue.hpp"

namespace isokern {

enum class FloatMode {
  exact = IK_FLOAT_EXACT,  // computes what is written
  fused = IK_FLOAT_FUSED,  // a * b + c becomes fma, in the same way on every device
  fast = IK_FLOAT_FAST,    // fused, and may use the hardware's approximations
};

struct KernelOptions {
  std::string name = "kernel";  // for errors, profilers and saved modules
  FloatMode mode = FloatMode::exact;
};

template <class Signature>
class Kernel;

// A function, traced once when the Kernel is made. Whatever it captures is a constant from then on.
// Copies share their compiled code, and any thread may launch one.
template <class... Parameters>
class Kernel<void(Parameters...)> {
 public:
  template <class Body>
    requires(!std::same_as<Body, Kernel> && !std::same_as<Body, Module>)
  Kernel(Body body, const KernelOptions& options = {}, const ik_position& position = detail::here())
      : Kernel(Module(detail::trace_kernel<Parameters...>(
                   body, options.name, static_cast<ik_float_mode>(options.mode), position)),
               options.name, position) {}

  // A kernel from a stored module. Throws unless it has this signature.
  Kernel(Module module, const std::string& name, const ik_position& position = detail::here())
      : module_(std::move(module)), handle_(detail::create_kernel(module_, name)) {
    [[maybe_unused]] std::size_t part = 0, matched = 0;
    if (!((matches<Parameters>(part) && ++matched != 0) && ...) ||
        ik_kernel_parameter(handle(), part) != nullptr) {
      detail::reject(position, "kernel \"" + name + "\" does not have this signature: parameter " +
                                   std::to_string(matched + 1) + " differs");
    }
  }

  // Runs the function once for each work item, on the default device. It may return before they finish.
  template <class... Arguments>
  void launch(const Grid& grid, Arguments&&... arguments) const {
    run(nullptr, nullptr, grid, arguments...);
  }

  template <class... Arguments>
  void launch_on(const Device& device, const Grid& grid, Arguments&&... arguments) const {
    run(device.handle(), nullptr, grid, arguments...);
  }

  template <class... Arguments>
  void launch_on(const Queue& queue, const Grid& grid, Arguments&&... arguments) const {
    run(queue.device().handle(), queue.handle(), grid, arguments...);
  }

  const Module& module() const { return module_; }

  // The code that "cuda", "opencl", "cpu" or "interp" makes of it.
  std::string show(const std::string& backend) const {
    std::string text;
    detail::check(ik_kernel_show(handle(), backend.c_str(), detail::append_to_string, &text));
    return text;
  }

  // A line for each place in its source that costs speed, such as a gather.
  std::string remarks() const {
    std::string text;
    detail::check(ik_kernel_remarks(handle(), detail::append_to_string, &text));
    return text;
  }

  ik_kernel* handle() const { return handle_.get(); }

 private:
  template <class P>
  struct IsReadOnly : std::false_type {};
  template <class T, std::size_t Rank>
  struct IsReadOnly<View<const T, Rank>> : std::true_type {};

  template <class P>
  bool matches(std::size_t& part) const {
    return std::ranges::all_of(detail::Parameter<P>::parts(), [&](const ik_parameter& wanted) {
      const ik_parameter_info* found = ik_kernel_parameter(handle(), part++);
      return found != nullptr && found->parameter.type == wanted.type &&
             found->parameter.element == wanted.element && found->parameter.size == wanted.size &&
             !(IsReadOnly<P>::value && found->writes != 0);
    });
  }

  template <class... Arguments>
  void run(ik_device* device, ik_queue* queue, const Grid& grid, Arguments&... arguments) const {
    if constexpr (sizeof...(Arguments) != sizeof...(Parameters)) {
      static_assert(
          detail::never<Arguments...>,
          "isokern: launch takes the grid's size, then one argument for each parameter of the kernel");
    } else {
      const auto submit = [&](const auto&... held) {
        std::array<ik_argument, (detail::Parameter<Parameters>::parts().size() + ... + 0)> flat{};
        [[maybe_unused]] ik_argument* next = flat.data();
        (held.write(next), ...);
        ik_grid queued = grid.grid();
        queued.queue = queue;
        detail::check(ik_launch(handle(), device, &queued, flat.data(), flat.size(), &grid.position()));
      };
      submit(detail::Argument<Parameters>(arguments, grid.position())...);
    }
  }

  Module module_;
  std::shared_ptr<ik_kernel> handle_;
};

namespace detail {

template <class Function>
struct PlainSignature;
template <class Result, class... Parameters>
struct PlainSignature<std::function<Result(Parameters...)>>
    : std::type_identity<void(std::remove_cvref_t<Parameters>...)> {};

template <class Body>
struct SignatureOf {
  static_assert(never<Body>,
                "isokern: a kernel's parameters must have their types written out, without auto");
};
template <class Body>
  requires requires(Body body) { std::function(body); }
struct SignatureOf<Body> : PlainSignature<decltype(std::function(std::declval<Body>()))> {};

}  // namespace detail

template <class Body>
Kernel(Body) -> Kernel<typename detail::SignatureOf<Body>::type>;
template <class Body>
Kernel(Body, const KernelOptions&) -> Kernel<typename detail::SignatureOf<Body>::type>;
template <class Signature>
Kernel(Kernel<Signature>) -> Kernel<Signature>;

}  // namespace isokern
