#pragma once

#include <functional>

#include "isokern/lang/trace.hpp"

namespace isokern {

enum class FloatMode;

// One of the kernels of Module::trace: {"name", function}, or {"name", function, mode}.
class KernelSource {
 public:
  template <class Body>
  KernelSource(std::string name, Body body, FloatMode mode = {}, const ik_position& position = detail::here())
      : name_(std::move(name)),
        body_(with_parameters(std::function(std::move(body)))),
        mode_(mode),
        position_(position) {}

  void add_to_module_in_progress() const {
    detail::begin_kernel(name_, static_cast<ik_float_mode>(mode_), position_);
    body_();
    detail::check(ik_build_end_function(nullptr, 0));
  }

 private:
  template <class Result, class... Parameters>
  static std::function<void()> with_parameters(std::function<Result(Parameters...)> body) {
    static_assert(std::is_void_v<Result>,
                  "isokern: a kernel cannot return a value; store it through an ik::View");
    return [body = std::move(body)] {
      // Braces, because they declare the parameters in order.
      std::tuple<std::remove_cvref_t<Parameters>...> parameters{
          detail::Parameter<std::remove_cvref_t<Parameters>>::declare()...};
      std::apply(body, parameters);
    };
  }

  std::string name_;
  std::function<void()> body_;
  FloatMode mode_;
  ik_position position_;
};

}  // namespace isokern
