// Arrays over another library's memory, and pointers into arrays for another library. Neither copies.
#pragma once

#include "isokern/array.hpp"

namespace isokern {
namespace detail {

template <class T, std::size_t Rank>
Array<T, Rank> borrow(ik_device* device, ik_queue* queue, T* memory, const Shape<Rank>& shape,
                      void (*give_back)(void*), void* context, const ik_position& position) {
  if (reinterpret_cast<std::uintptr_t>(memory) % alignof(T) != 0)
    reject(position, "the memory is not aligned to " + std::to_string(alignof(T)) + " bytes");
  ik_array* array = nullptr;
  check(ik_array_borrow(device, queue, memory, Array<T, Rank>::byte_size(shape, position), give_back, context,
                        &array));
  return Array<T, Rank>::view_of_handle(array, shape);
}

}  // namespace detail

// An array over memory of the queue's device, such as cudaMalloc gives, which must outlive it. The owner's
// work on that memory, before and after, is in the queue.
template <class T, std::size_t Rank>
Array<T, Rank> borrow(T* memory, const Shape<Rank>& shape, const Queue& queue,
                      const ik_position& position = detail::here()) {
  return detail::borrow(queue.device().handle(), queue.handle(), memory, shape, nullptr, nullptr, position);
}

template <class T>
Array<T> borrow(T* memory, const Shape<1>& length, const Queue& queue,
                const ik_position& position = detail::here()) {
  return borrow<T, 1>(memory, length, queue, position);
}

// An array's address on the queue's device. While this lives, other libraries may use it in that queue's
// stream.
template <class T>
class Loan {
 public:
  template <class Element, std::size_t Rank>
  Loan(Array<Element, Rank>& array, const Queue& queue, const ik_position& position = detail::here())
      : Loan(detail::handle_for<T>(array, position), queue) {
    static_assert(std::is_same_v<Element, std::remove_const_t<T>>);
  }
  template <std::size_t Rank>
    requires std::is_const_v<T>
  Loan(const Array<std::remove_const_t<T>, Rank>& array, const Queue& queue) : Loan(array.handle(), queue) {}
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;
  // A device that fails here fails the array's next use too.
  ~Loan() { static_cast<void>(ik_loan_end(loan_, queue_.handle())); }

  T* data() const& { return static_cast<T*>(memory_); }
  T* data() const&& = delete;  // isokern: the pointer would outlive the loan, so give that a name

 private:
  Loan(ik_array* array, const Queue& queue) : queue_(queue) {
    detail::check(ik_array_lend(array, queue.device().handle(), queue.handle(), &memory_, &loan_));
  }

  Queue queue_;
  void* memory_ = nullptr;
  ik_loan* loan_ = nullptr;
};

template <class T, std::size_t Rank>
Loan(Array<T, Rank>&, const Queue&) -> Loan<T>;
template <class T, std::size_t Rank>
Loan(const Array<T, Rank>&, const Queue&) -> Loan<const T>;

}  // namespace isokern
