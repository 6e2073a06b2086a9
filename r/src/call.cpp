// A call of a kernel. It is in C++ because R would take longer over these steps than a small launch does.
#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <optional>
#include <vector>

#include "inputs.hpp"
#include "resident.hpp"
#include "stored.hpp"

// What the user's interrupt sets.
#ifdef _WIN32
extern "C" __declspec(dllimport) int UserBreak;
#define INTERRUPT_FLAG UserBreak
#else
extern "C" int R_interrupts_pending;
#define INTERRUPT_FLAG R_interrupts_pending
#endif

using namespace isokern::r;

namespace {

// The parts of the lists that R/variants.R makes.
enum VariantPart : std::uint8_t { codes, is_single, guards, inputs, compiled, result_modes, sites };
enum LookupPart : std::uint8_t { expression, environment, expected };

// Gives `expression` in its environment, or in the call's own if that is null.
SEXP look_up(SEXP lookup, SEXP frame) {
  SEXP where = VECTOR_ELT(lookup, environment);
  return Rf_eval(VECTOR_ELT(lookup, expression), where == R_NilValue ? frame : where);
}

// R runs inside this, and may jump out.
bool guards_hold(SEXP all, SEXP frame) {
  for (R_xlen_t i = 0; i < Rf_xlength(all); ++i) {
    SEXP guard = VECTOR_ELT(all, i), wanted = VECTOR_ELT(guard, expected);
    const bool is_call = Rf_length(guard) > expected + 1;
    SEXP found = PROTECT(is_call ? Rf_findFun(VECTOR_ELT(guard, expression), VECTOR_ELT(guard, environment))
                                 : look_up(guard, frame));
    // A bare integer is the code of a kind, and anything else is boxed in a list.
    const bool holds = TYPEOF(wanted) == INTSXP
                           ? Kind::of(found, -1).code() == INTEGER(wanted)[0]
                           : R_compute_identical(found, VECTOR_ELT(wanted, 0), IDENT_USE_CLOENV) != FALSE;
    UNPROTECT(1);
    if (!holds) return false;
  }
  return true;
}

class Arguments {
 public:
  void add(double number, ik_type type) {
    put_number(number, type, &numbers_.emplace_back());
    list_.push_back({nullptr, &numbers_.back(), size_of(type)});
  }

  void add(const Stored& stored) { list_.push_back({stored.array.get(), nullptr, 0}); }

  const Stored& hold(Stored stored) { return held_.emplace_back(std::move(stored)); }

  void add_value(SEXP value, Kind kind, bool computes_singles) {
    if (kind.form == Form::scalar)
      return add(Rf_asReal(value), kind.element != Element::real ? IK_I32
                                   : computes_singles            ? IK_F32
                                                                 : IK_F64);
    kept_.push_back(kind.is_resident ? stored_of(value) : cpp11::sexp(value));
    add(kind.is_resident ? Stored::of(kept_.back()) : hold(Stored::wrap(value)));
    add(static_cast<double>(Rf_xlength(value)), IK_I64);
    if (kind.form < Form::matrix) return;
    for (const int extent : cpp11::integers(Rf_getAttrib(value, R_DimSymbol))) add(extent, IK_I64);
  }

  void set(std::size_t place, double number) {
    put_number(number, IK_I64, const_cast<void*>(list_[place].bytes));
  }

  ik_status launch(ik_kernel* kernel, const ik_grid& grid) const {
    return ik_launch(kernel, nullptr, &grid, list_.data(), list_.size(), nullptr);
  }

 private:
  std::vector<cpp11::sexp> kept_;
  std::deque<Stored> held_;
  std::deque<std::uint64_t> numbers_;
  std::vector<ik_argument> list_;
};

class Call {
 public:
  // `extents` is null for a kernel that is applied to each element.
  Call(SEXP state, SEXP frame, SEXP extents) : state_(state), frame_(frame) {
    static SEXP symbols = Rf_install("symbols");
    SEXP names = Rf_findVarInFrame(state, symbols);
    values_.resize(Rf_xlength(names));
    // The frame keeps the values alive.
    cpp11::unwind_protect([&] {
      for (std::size_t i = 0; i < values_.size(); ++i) {
        SEXP name = VECTOR_ELT(names, static_cast<R_xlen_t>(i));
        values_[i] = Rf_findVarInFrame(frame, name) == R_MissingArg ? R_MissingArg : Rf_eval(name, frame);
      }
    });
    if (extents != R_NilValue) {
      for (const double extent : cpp11::doubles(extents))
        grid_.size[grid_.rank++] = static_cast<std::uint64_t>(extent);
      for (std::uint32_t axis = 0; axis < grid_.rank; ++axis)
        length_ *= static_cast<R_xlen_t>(grid_.size[axis]);
    } else {
      recycle();
    }
    for (SEXP value : values_) kinds_.push_back(Kind::of(value, extents == R_NilValue ? length_ : -1));
    ik_device* device = nullptr;
    check(ik_device_default(&device));
    is_on_host_ = ik_device_describe(device)->memory_bytes == 0;
  }

  // Each result is a vector or, if an input was resident, the pointer to a Stored. R does the rest, if there
  // is any.
  SEXP run() {
    const cpp11::sexp variant = find_variant();
    const bool computes_singles = Rf_asLogical(VECTOR_ELT(variant, is_single)) != 0;
    bool is_resident = std::ranges::any_of(kinds_, &Kind::is_resident);
    Arguments arguments;
    arguments.add(0, IK_I64);
    arguments.add(arguments.hold(interrupt_flag()));
    for (SEXP input : cpp11::list(VECTOR_ELT(variant, inputs))) {
      if (TYPEOF(input) == INTSXP) {
        arguments.add_value(values_[INTEGER(input)[0] - 1], kinds_[INTEGER(input)[0] - 1], computes_singles);
        continue;
      }
      const cpp11::sexp value = cpp11::safe[look_up](input, frame_);
      const Kind kind = Kind::of(value, -1);
      if (kind.code() != Rf_asInteger(VECTOR_ELT(input, expected)))
        cpp11::stop("a captured value changed during the call");
      arguments.add_value(value, kind, computes_singles);
      is_resident = is_resident || kind.is_resident;
    }

    SEXP modes = VECTOR_ELT(variant, result_modes);
    const cpp11::sexp results = cpp11::safe[Rf_allocVector](VECSXP, Rf_xlength(modes));
    std::vector<const Stored*> downloads;
    for (R_xlen_t i = 0; i < Rf_xlength(modes); ++i) {
      const std::string_view mode = CHAR(STRING_ELT(modes, i));
      const ik_type type = mode == "float" ? IK_F32 : mode == "double" ? IK_F64 : IK_I32;
      if (is_resident) {
        SET_VECTOR_ELT(results, i, Stored::allocate(type, length_).release());
        arguments.add(Stored::of(VECTOR_ELT(results, i)));
        continue;
      }
      SET_VECTOR_ELT(results, i,
                     cpp11::safe[Rf_allocVector](mode == "logical" ? LGLSXP
                                                 : type == IK_I32  ? INTSXP
                                                                   : REALSXP,
                                                 length_));
      prefer_huge_pages(VECTOR_ELT(results, i));
      const bool is_direct = is_on_host_ && type != IK_F32;
      const Stored& target =
          arguments.hold(is_direct ? Stored::wrap(VECTOR_ELT(results, i)) : Stored::allocate(type, length_));
      arguments.add(target);
      downloads.push_back(is_direct ? nullptr : &target);
    }
    launch(variant, arguments);
    for (R_xlen_t i = 0; i < std::ssize(downloads); ++i) {
      if (downloads[i] != nullptr) downloads[i]->copy_to(VECTOR_ELT(results, i));
    }

    const bool has_attributes =
        std::ranges::any_of(values_, [](SEXP value) { return ATTRIB(value) != R_NilValue; });
    if (!is_resident && !(is_elementwise_ && has_attributes) && grid_.rank == 1 &&
        Rf_getAttrib(modes, R_NamesSymbol) == R_NilValue)
      return VECTOR_ELT(results, 0);
    return in_r("finish_results")(results, modes, frame_, state_, static_cast<double>(length_));
  }

 private:
  void recycle() {
    std::optional<R_xlen_t> longest;
    const auto length_of = [](SEXP value) { return Kind::of(value, 0).is_numbers() ? Rf_xlength(value) : 1; };
    for (SEXP value : values_)
      longest = longest == 0 || length_of(value) == 0 ? 0 : std::max(longest.value_or(0), length_of(value));
    length_ = longest.value_or(1);
    if (length_ != 0 &&
        std::ranges::any_of(values_, [&](SEXP value) { return length_ % length_of(value) != 0; }))
      in_r("recycling_error")(frame_);
    grid_ = {.rank = 1,
             .size = {static_cast<std::uint64_t>(length_)},
             .group = {},
             .shared_bytes = 0,
             .queue = nullptr};
    is_elementwise_ = true;
  }

  SEXP find_variant() const {
    static SEXP cache = Rf_install("cache");
    SEXP pointer = Rf_findVarInFrame(state_, cache);
    // A pointer that was saved and loaded has no address.
    const cpp11::sexp variants = TYPEOF(pointer) == EXTPTRSXP && R_ExternalPtrAddr(pointer) != nullptr
                                     ? R_ExternalPtrProtected(pointer)
                                     : R_NilValue;
    for (R_xlen_t i = 0; i < Rf_xlength(variants); ++i) {
      SEXP variant = VECTOR_ELT(variants, i);
      const int* wanted = INTEGER(VECTOR_ELT(variant, codes));
      if (std::ranges::all_of(kinds_, [&](Kind kind) { return kind.code() == *wanted++; }) &&
          cpp11::safe[guards_hold](VECTOR_ELT(variant, guards), frame_))
        return variant;
    }
    cpp11::writable::integers given(std::ssize(kinds_));
    for (std::size_t i = 0; i < kinds_.size(); ++i) given[i] = kinds_[i].code();
    const cpp11::sexp all = in_r("add_variant")(state_, variants, given, frame_);
    const cpp11::sexp renewed = cpp11::safe[R_MakeExternalPtr](state_, R_NilValue, all);
    cpp11::safe[Rf_defineVar](cache, renewed, state_);
    return VECTOR_ELT(all, 0);
  }

  // A kernel's loops look at it. A GPU cannot, and is interrupted only between launches.
  Stored interrupt_flag() const {
    static ik_array* const never_set = [] {
      ik_array* zero = nullptr;
      check(ik_array_create(sizeof(int), &zero));
      return zero;
    }();
    ik_array* flag = nullptr;
    check(is_on_host_ ? ik_array_wrap(&INTERRUPT_FLAG, sizeof(int), &flag)
                      : ik_array_slice(never_set, 0, sizeof(int), &flag));
    return Stored::adopt(flag, IK_I32, 1);
  }

  // In pieces along the last axis, each of about a tenth of a second, so that R can notice an interrupt.
  void launch(SEXP variant, Arguments& arguments) const {
    if (length_ == 0) return;
    const KernelPointer kernel(VECTOR_ELT(variant, compiled));
    ik_grid piece = grid_;
    std::uint64_t& rows = piece.size[grid_.rank - 1];
    const std::uint64_t all_rows = rows, row_length = length_ / all_rows;
    std::uint64_t step = std::max<std::uint64_t>((is_on_host_ ? 1 << 16 : 1 << 24) / row_length, 1);
    for (std::uint64_t done = 0; done < all_rows;) {
      rows = std::min(step, all_rows - done);
      arguments.set(0, static_cast<double>(done));
      const auto start = std::chrono::steady_clock::now();
      if (arguments.launch(kernel.get(), piece) != IK_OK) {
        const cpp11::writable::strings message{utf8(ik_last_error())};
        cpp11::check_user_interrupt();
        in_r("launch_error")(message, VECTOR_ELT(variant, sites));
      }
      done += rows;
      if (done == all_rows) return;
      cpp11::check_user_interrupt();
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      step *= static_cast<std::uint64_t>(std::clamp(0.1 / taken.count(), 1.0, 64.0));
    }
  }

  SEXP state_, frame_;
  std::vector<SEXP> values_;
  std::vector<Kind> kinds_;
  ik_grid grid_{};
  R_xlen_t length_ = 1;
  bool is_elementwise_ = false, is_on_host_ = false;
};

}  // namespace

[[cpp11::register]] SEXP run_kernel(SEXP state, SEXP frame, SEXP extents) {
  return Call(state, frame, extents).run();
}
