// printf and assertions, which work alike in a kernel and on the host.
#pragma once

#include <array>
#include <string_view>
#include <tuple>

#include "isokern/c/print.h"
#include "isokern/lang/value.hpp"

namespace isokern {
namespace detail {

// A format, with the user's line.
struct Pattern {
  Pattern(const char* letters, const ik_position& place = here()) : text(letters), position(place) {}
  Pattern(const std::string& letters, const ik_position& place = here()) : Pattern(letters.c_str(), place) {}

  const char* text;
  ik_position position;
};

class PrintArgument {
 public:
  template <class T>
  PrintArgument(const T& given, bool traces) {
    if constexpr (Number<T>) {
      using Stored = std::conditional_t<std::same_as<ScalarOf<T>, bool>, std::uint8_t, ScalarOf<T>>;
      type_ = type_of<Stored>();
      if constexpr (Scalar<T>) number_ = std::bit_cast<BitsOf<T>>(given);
      if (traces) number_ = operand<Stored>(given);
    } else {
      static_assert(std::is_convertible_v<const T&, std::string_view>,
                    "isokern: printf takes numbers and plain strings");
      if constexpr (std::is_pointer_v<T>) {
        string_ = given != nullptr ? given : "(null)";
      } else {
        string_ = std::string_view(given);
      }
    }
  }

  ik_print_argument get() const { return {type_, number_, string_.c_str()}; }

 private:
  ik_type type_ = IK_VOID;
  std::uint64_t number_ = 0;
  std::string string_;
};

}  // namespace detail

// As in C, but each number has its own type, so %d suits any integer. A launch that prints waits.
template <class... Arguments>
void printf(const detail::Pattern& format, const Arguments&... arguments) {
  const bool traces = detail::any_traced<Arguments...> || ik_build_in_progress() != 0;
  if (traces) detail::at(format.position);
  const auto print = [&](const auto&... held) {
    const std::array<ik_print_argument, sizeof...(held)> list{held.get()...};
    detail::check(traces ? ik_build_print(format.text, list.data(), list.size())
                         : ik_print(format.text, list.data(), list.size(), &format.position));
  };
  std::apply(print, std::array<detail::PrintArgument, sizeof...(Arguments)>{
                        detail::PrintArgument(arguments, traces)...});
}

// In a kernel, a false condition ends the work item, and the launch throws. On the host, this throws.
template <Number Condition>
void assert_that(const Condition& condition, const std::string& message = "",
                 const ik_position& position = detail::here()) {
  if constexpr (Scalar<Condition>) {
    if (static_cast<bool>(condition)) return;
    if (ik_build_in_progress() == 0) {
      throw Error(IK_ERROR_KERNEL, std::string(position.file) + ":" + std::to_string(position.line) +
                                       ": the host failed an assertion" + (message.empty() ? "" : ": ") +
                                       message);
    }
  }
  detail::at(position);
  const ik_value fails =
      detail::emit("eq", IK_BOOL, {detail::operand<bool>(condition), detail::constant(false)});
  const ik_label branch = detail::make(ik_build_if, fails);
  detail::check(ik_build_trap(message.c_str()));
  detail::check(ik_build_end(branch));
}

}  // namespace isokern
