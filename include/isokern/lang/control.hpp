// Branches, loops and jumps. Each works on plain values too, so that one template serves host and kernel.
#pragma once

#include <cstring>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "isokern/lang/value.hpp"

namespace isokern {
namespace detail {

// One ik::range or ik::loop_while that this thread is inside.
class LoopScope {
 public:
  LoopScope() : outer_(std::exchange(innermost(), this)) {}
  LoopScope(const LoopScope&) = delete;
  LoopScope& operator=(const LoopScope&) = delete;
  ~LoopScope() { innermost() = outer_; }

  static LoopScope*& innermost() {
    thread_local LoopScope* scope = nullptr;
    return scope;
  }

  // A jump that is traced twice stands in a plain `for`, and would leave the traced loop around that.
  void note_jump(const ik_position& position) {
    for (const ik_position& seen : jumps_) {
      if (seen.line == position.line && seen.column == position.column &&
          std::strcmp(seen.file, position.file) == 0) {
        fail("jumps from inside a plain C++ loop, which is unrolled; make that loop an ik::range");
      }
    }
    jumps_.push_back(position);
  }

  ik_label loop = 0;  // 0 if the loop runs on the host
  bool host_break = false;

 private:
  LoopScope* outer_;
  std::vector<ik_position> jumps_;
};

template <class Jump>
void jump_if(ik_value condition, Jump jump) {
  const ik_label branch = make(ik_build_if, condition);
  check(jump());
  check(ik_build_end(branch));
}

inline void leave_unless(const Value<bool>& condition, ik_label loop) {
  jump_if((!condition).current(), [&] { return ik_build_break(loop); });
}

template <Number C>
bool loop_jump(const C& condition, bool leaves, const ik_position& position) {
  LoopScope* scope = LoopScope::innermost();
  if (scope == nullptr || scope->loop == 0) {
    if constexpr (Traced<C>) {
      at(position);
      fail(
          "has a traced jump outside a traced loop; use ik::range, or ik::loop_while with a traced "
          "condition");
    } else {
      if (scope != nullptr && leaves && condition) scope->host_break = true;
      return static_cast<bool>(condition);
    }
  }
  at(position);
  scope->note_jump(position);
  jump_if(operand<bool>(condition),
          [&] { return (leaves ? ik_build_break : ik_build_continue)(scope->loop); });
  return false;
}

template <class Body>
void run_body(Body&& body) {
  static_assert(
      std::is_void_v<std::invoke_result_t<Body>>,
      "isokern: the body of a branch or loop cannot return a value; assign to a variable outside it");
  std::forward<Body>(body)();
}

class HostBranch {
 public:
  explicit HostBranch(bool taken) : taken_(taken) {}
  template <class Body>
  void otherwise(Body&& body) && {
    if (!taken_) run_body(std::forward<Body>(body));
  }

 private:
  bool taken_;
};

class TracedBranch {
 public:
  explicit TracedBranch(ik_label label) : label_(label) {}
  template <class Body>
  void otherwise(Body&& body) && {
    const ik_label arm = make(ik_build_else, label_);
    run_body(std::forward<Body>(body));
    check(ik_build_end(arm));
  }

 private:
  ik_label label_;
};

// What a range-based `for` sees of HostRange and TracedRange.
template <class Range>
class RangeIterator {
 public:
  explicit RangeIterator(Range& range) : range_(&range) {}
  auto operator*() const { return range_->counter(); }
  void operator++() { range_->advance(); }
  bool operator!=(std::nullptr_t) const { return range_->running(); }

 private:
  Range* range_;
};

// The last round is found from the distance left, so that a step past the end of I's range cannot wrap.
template <class I>
class HostRange {
 public:
  HostRange(I first, I limit, I step)
      : counter_(first),
        limit_(limit),
        step_(step),
        running_(step > 0 ? first < limit : step != 0 && first > limit) {}

  RangeIterator<HostRange> begin() { return RangeIterator(*this); }
  std::nullptr_t end() const { return nullptr; }
  I counter() const { return counter_; }
  bool running() const { return running_; }
  void advance() {
    using U = std::make_unsigned_t<I>;
    const U left = step_ > 0 ? U(U(limit_) - U(counter_)) : U(U(counter_) - U(limit_));
    running_ = left > (step_ > 0 ? U(step_) : U(U(0) - U(step_)));
    counter_ = I(U(counter_) + U(step_));
  }

 private:
  LoopScope scope_;
  I counter_, limit_, step_;
  bool running_;
};

// The C++ loop runs once, and traces the body of the real one.
template <class I>
class TracedRange {
 public:
  using Count = std::make_unsigned_t<I>;

  TracedRange(const Value<I>& first, const Value<I>& limit, const ik_position& position)
      : counter_(first), limit_(limit), position_(position) {}

  // With a step, the loop watches the distance left, so that a step past the end of I's range cannot wrap.
  TracedRange(const Value<I>& first, const Value<I>& limit, const Value<I>& step, const ik_position& position)
      : TracedRange(first, limit, position) {
    const Value<bool> rising = compare("lt", I(0), step);
    const auto by_direction = [&](const auto& up, const auto& down) { return choose(rising, up, down); };
    const Value<I> low = by_direction(first, limit), high = by_direction(limit, first);
    stride_.emplace(by_direction(step, apply<I>("neg", step)));
    const Value<bool> runs = logical("and", compare("lt", low, high), compare("ne", step, I(0)));
    distance_.emplace(choose(runs, apply<Count>("sub", high, low), Value<Count>()));
    step_.emplace(step);
  }

  TracedRange(const TracedRange&) = delete;
  TracedRange& operator=(const TracedRange&) = delete;
  ~TracedRange() {
    if (!running_ || std::uncaught_exceptions() > exceptions_) return;
    at(position_);
    ik_build_fail("leaves an ik::range by a plain break or return; use ik::break_if or ik::return_if");
  }

  RangeIterator<TracedRange> begin() {
    scope_.emplace();
    scope_->loop = make(ik_build_loop);
    leave_unless(step_ ? compare("ne", *distance_, Count(0)) : compare("lt", counter_, limit_), scope_->loop);
    // Stepping first lets continue_if be a bare jump.
    this_round_.emplace(counter_);
    counter_ = step_ ? apply<I>("add", counter_, *step_) : apply<I>("add", counter_, 1);
    if (step_) *distance_ = apply<Count>("sub", *distance_, apply<Count>("min", *distance_, *stride_));
    running_ = true;
    return RangeIterator(*this);
  }
  std::nullptr_t end() const { return nullptr; }
  Value<I> counter() const { return *this_round_; }
  bool running() const { return running_; }
  void advance() {
    running_ = false;
    check(ik_build_end(scope_->loop));
    scope_.reset();
  }

 private:
  template <class T>
  static Value<T> choose(const Value<bool>& condition, const Value<T>& a, const Value<T>& b) {
    return Value<T>(Computed{emit("select", type_of<T>(), {condition.current(), a.current(), b.current()})});
  }

  Value<I> counter_, limit_;
  std::optional<Value<I>> step_, this_round_;
  std::optional<Value<Count>> distance_, stride_;
  std::optional<LoopScope> scope_;
  ik_position position_;
  bool running_ = false;
  int exceptions_ = std::uncaught_exceptions();
};

// C++ would turn a negative bound into a huge one if another is unsigned.
template <class... Bounds>
struct CommonBound
    : std::conditional<std::is_unsigned_v<Common<Bounds...>> && (std::is_signed_v<ScalarOf<Bounds>> || ...),
                       std::int64_t, Common<Bounds...>> {};

template <class Named, class... Bounds>
using RangeIndex = std::conditional_t<std::is_void_v<Named>, Value<typename CommonBound<Bounds...>::type>,
                                      ResultOf<ScalarOf<Named>, Named, Bounds...>>;

}  // namespace detail

// ik::when(c, [&] { ... }).otherwise([&] { ... });
template <Number C, class Body>
auto when(const C& condition, Body&& body, const ik_position& position = detail::here()) {
  if constexpr (Traced<C>) {
    detail::at(position);
    const ik_label label = detail::make(ik_build_if, detail::operand<bool>(condition));
    detail::run_body(std::forward<Body>(body));
    detail::check(ik_build_end(label));
    return detail::TracedBranch(label);
  } else {
    if (condition) detail::run_body(std::forward<Body>(body));
    return detail::HostBranch(static_cast<bool>(condition));
  }
}

// ik::loop_while([&] { return c; }, [&] { ... }); The body jumps with `if (ik::break_if(c)) return;`.
template <class Condition, class Body>
void loop_while(Condition&& condition, Body&& body, const ik_position& position = detail::here()) {
  detail::LoopScope scope;
  if constexpr (Traced<std::remove_cvref_t<std::invoke_result_t<Condition>>>) {
    detail::at(position);
    scope.loop = detail::make(ik_build_loop);
    detail::leave_unless(condition(), scope.loop);
    detail::run_body(body);
    detail::check(ik_build_end(scope.loop));
  } else {
    while (!scope.host_break && condition()) detail::run_body(body);
  }
}

// for (auto k : ik::range(first, limit)): a real loop in a kernel, even for plain bounds. I names the index
// type, and a plain I with plain bounds gives a host loop.
template <class I = void, Integer First, Integer Limit>
auto range(const First& first, const Limit& limit, const ik_position& position = detail::here()) {
  using Index = detail::RangeIndex<I, First, Limit>;
  if constexpr (Traced<Index>) {
    detail::at(position);
    return detail::TracedRange<ScalarOf<Index>>(first, limit, position);
  } else {
    return detail::HostRange<Index>(static_cast<Index>(first), static_cast<Index>(limit), 1);
  }
}

template <class I = void, Integer Limit>
auto range(const Limit& limit, const ik_position& position = detail::here()) {
  return range<I>(ScalarOf<Limit>(0), limit, position);
}

// A negative step counts down, and a step of 0 gives no rounds.
template <class I = void, Integer First, Integer Limit, Integer Step>
auto range(const First& first, const Limit& limit, const Step& step,
           const ik_position& position = detail::here()) {
  using Index = detail::RangeIndex<I, First, Limit, Step>;
  if constexpr (Scalar<Step> && std::is_signed_v<Step> && std::is_unsigned_v<ScalarOf<Index>>) {
    if (step < 0) detail::reject(position, "ik::range cannot count down with an unsigned index");
  }
  if constexpr (Traced<Index>) {
    detail::at(position);
    return detail::TracedRange<ScalarOf<Index>>(first, limit, step, position);
  } else {
    return detail::HostRange<Index>(static_cast<Index>(first), static_cast<Index>(limit),
                                    static_cast<Index>(step));
  }
}

// if (ik::break_if(c)) break; In a kernel it records the jump and gives false, so that tracing goes on.
template <Number C>
bool break_if(const C& condition, const ik_position& position = detail::here()) {
  return detail::loop_jump(condition, true, position);
}

template <Number C>
bool continue_if(const C& condition, const ik_position& position = detail::here()) {
  return detail::loop_jump(condition, false, position);
}

// Ends the work item, even from inside a helper. For kernels only.
template <Number C>
bool return_if(const C& condition, const ik_position& position = detail::here()) {
  detail::at(position);
  detail::jump_if(detail::operand<bool>(condition), [] { return ik_build_return(nullptr, 0); });
  return false;
}

}  // namespace isokern
