#include "algorithms/api.hpp"

namespace isokern::algorithms {

ik_status at_position(const ik_position* position, const std::function<void()>& body) noexcept {
  return catching([&] {
    const auto locate = [&](ik_status status, const char* message) {
      const bool is_known = position != nullptr && position->file != nullptr;
      return Failure(status, is_known ? format("$:$: $", position->file, position->line, message) : message);
    };
    try {
      body();
    } catch (const Failure& failure) {
      throw locate(failure.status(), failure.what());
    } catch (const Error& error) {
      throw locate(error.status(), error.what());
    }
  });
}

ik_status on_one_device(const ik_position* position, const std::function<void()>& body) noexcept {
  ik_queue* const previous = runtime::chosen_queue;
  const ik_status status = at_position(position, [&] {
    if (previous == nullptr) runtime::chosen_queue = &runtime::default_device().queues->default_queue();
    body();
  });
  runtime::chosen_queue = previous;
  return status;
}

Operator checked_operator(const ik_operator* given, const Expression& input) {
  if ((not_null(given, "the operator")->operation == nullptr) == (given->function == nullptr))
    refuse("an operator needs either an operation or a function");
  const Types types = input.layout.types();
  return given->function != nullptr ? Operator::of_user(given->function, types)
                                    : Operator::of_each_field(given->operation, types);
}

}  // namespace isokern::algorithms
