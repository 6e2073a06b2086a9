#include "stored.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "r_thread.hpp"

using namespace isokern::r;

namespace {

constexpr std::uint32_t float_na = 0x7FC007A2;  // R's payload, 1954, in a quiet NaN

// R's collector sees only a pointer, and would let the devices fill up.
class Pressure {
 public:
  void add(std::uint64_t bytes) {
    if (held_ + bytes > threshold_ && held_ != 0) {
      R_gc();
      threshold_ = std::max(least_threshold, 2 * (held_ + bytes));
    }
    held_ += bytes;
  }
  void remove(std::uint64_t bytes) { held_ -= bytes; }

 private:
  static constexpr std::uint64_t least_threshold = 256 << 20;
  std::uint64_t held_ = 0, threshold_ = least_threshold;
} pressure;

std::uint64_t bytes_of(const Stored& stored) { return stored.length * size_of(stored.type); }

void destroy(Stored* stored) {
  pressure.remove(bytes_of(*stored));
  delete stored;
}

template <class Visit>
void with_type(ik_type type, Visit visit) {
  switch (type) {
    case IK_I8: return visit(std::int8_t{});
    case IK_BOOL:
    case IK_U8: return visit(std::uint8_t{});
    case IK_I16: return visit(std::int16_t{});
    case IK_U16: return visit(std::uint16_t{});
    case IK_I32: return visit(std::int32_t{});
    case IK_U32: return visit(std::uint32_t{});
    case IK_I64: return visit(std::int64_t{});
    case IK_U64: return visit(std::uint64_t{});
    case IK_F32: return visit(float{});
    default: return visit(double{});
  }
}

template <class T>
double as_double(T number) {
  if constexpr (std::is_same_v<T, float>) {
    if ((std::bit_cast<std::uint32_t>(number) & 0x7FFFFFFF) == float_na) return NA_REAL;
  }
  return static_cast<double>(number);
}

}  // namespace

void isokern::r::put_number(double value, ik_type type, void* place) {
  with_type(type, [&]<class T>(T number) {
    if constexpr (std::is_same_v<T, float>) {
      number = R_IsNA(value) != 0 ? std::bit_cast<float>(float_na) : static_cast<float>(value);
    } else if constexpr (std::is_integral_v<T>) {
      number = std::isnan(value) ? static_cast<T>(NA_INTEGER) : static_cast<T>(value);
    } else {
      number = value;
    }
    std::memcpy(place, &number, sizeof number);
  });
}

void isokern::r::prefer_huge_pages([[maybe_unused]] SEXP new_vector) {
#ifdef __linux__
  constexpr std::size_t huge_page = 2 << 20;
  void* first = DATAPTR(new_vector);
  std::size_t bytes = Rf_xlength(new_vector) * (TYPEOF(new_vector) == REALSXP ? sizeof(double) : sizeof(int));
  if (std::align(huge_page, huge_page, first, bytes) != nullptr)
    madvise(first, bytes - bytes % huge_page, MADV_HUGEPAGE);
#endif
}

Stored Stored::allocate(ik_type type, R_xlen_t length) {
  ik_array* array = nullptr;
  check(ik_array_create_unspecified(length * size_of(type), &array));
  return adopt(array, type, length);
}

Stored Stored::wrap(SEXP vector) {
  const ik_type type = TYPEOF(vector) == REALSXP ? IK_F64 : IK_I32;
  const R_xlen_t length = Rf_xlength(vector);
  // Only a sequence such as 1:n has no memory yet.
  const void* memory = DATAPTR_OR_NULL(vector);
  if (memory == nullptr) memory = cpp11::safe[DATAPTR_RO](vector);
  ik_array* array = nullptr;
  check(ik_array_wrap(const_cast<void*>(memory), length * size_of(type), &array));
  return adopt(array, type, length);
}

const Stored& Stored::of(SEXP pointer) { return *cpp11::external_pointer<Stored, destroy>(pointer); }

cpp11::sexp Stored::release(SEXP wrapped) && {
  cpp11::unwind_protect([&] { pressure.add(bytes_of(*this)); });
  const cpp11::external_pointer<Stored, destroy> pointer(new Stored(std::move(*this)), true, false);
  R_SetExternalPtrProtected(pointer, wrapped);
  if (wrapped != R_NilValue) MARK_NOT_MUTABLE(wrapped);
  return static_cast<SEXP>(pointer);
}

void Stored::copy_to(SEXP vector) const {
  with_bytes(array.get(), IK_HOST_READ, [&](const void* memory) {
    with_type(type, [&]<class T>(T /*example*/) {
      const auto* first = static_cast<const T*>(memory);
      if (TYPEOF(vector) == REALSXP) {
        std::transform(first, first + length, REAL(vector), as_double<T>);
      } else {
        std::transform(first, first + length, INTEGER(vector),
                       [](T number) { return static_cast<int>(number); });
      }
    });
  });
}

// Shares the vector's memory on the CPU.
[[cpp11::register]] SEXP store_vector(SEXP vector) { return Stored::wrap(vector).release(vector); }

// The numbers must fit the type.
[[cpp11::register]] SEXP store_converted(cpp11::doubles numbers, std::string type) {
  Stored stored = Stored::allocate(type_named(type), numbers.size());
  const double* first = cpp11::safe[REAL_RO](numbers);
  with_bytes(stored.array.get(), IK_HOST_OVERWRITE, [&](void* memory) {
    for (R_xlen_t i = 0; i < stored.length; ++i)
      put_number(first[i], stored.type, static_cast<char*>(memory) + i * size_of(stored.type));
  });
  return std::move(stored).release();
}

// The mode is that of an R vector.
[[cpp11::register]] SEXP stored_values(SEXP stored, std::string mode) {
  cpp11::sexp vector = cpp11::safe[Rf_allocVector](Rf_str2type(mode.c_str()), Stored::of(stored).length);
  prefer_huge_pages(vector);
  Stored::of(stored).copy_to(vector);
  return vector;
}

[[cpp11::register]] double stored_length(SEXP stored) {
  return static_cast<double>(Stored::of(stored).length);
}

[[cpp11::init]] void collect_when_memory_runs_out(DllInfo* dll) {
  static_cast<void>(dll);
  // At the top level, so that no jump out of a finaliser crosses the library.
  ik_set_garbage_collector([] {
    if (is_on_r_thread()) R_ToplevelExec([](void*) { R_gc(); }, nullptr);
  });
}
