// Every arithmetic operation of the table, on every type that it takes, and every conversion. The expected
// values come from wide arithmetic on the host, which shares no code with the library's folder.
#include <cfloat>

#include "ir/operations.hpp"
#include "support/each.hpp"
#include "support/exact_fma.hpp"

namespace {

using isokern::ir::Form;
using isokern::ir::Op;
using isokern::ir::Operation;
using isokern::ir::Type;
__extension__ using Wide = __int128;
using Bits = std::uint64_t;

Wide as_integer(Type type, Bits bits) {
  return is_signed(type) ? Wide{sign_extended(type, bits)} : Wide{bits};
}
double as_real(Type type, Bits bits) {
  return type == Type::f32 ? isokern::ir::from_bits<float>(bits) : isokern::ir::from_bits<double>(bits);
}

template <class Number>
Bits real_bits(Type type, Number x) {
  return type == Type::f32 ? isokern::ir::to_bits(static_cast<float>(x))
                           : isokern::ir::to_bits(static_cast<double>(x));
}

std::vector<Bits> samples(Type type) {
  std::vector<Bits> result;
  if (type == Type::boolean) return {0, 1};
  if (is_float(type)) {
    const double tiny = type == Type::f32 ? FLT_TRUE_MIN : DBL_TRUE_MIN,
                 huge = type == Type::f32 ? FLT_MAX : DBL_MAX;
    for (const double x : {0.0, -0.0, 1.0, -1.5, 2.5, -0.3, 255.9, -32769.0, 0x1p31, 0x1p63, 3 * tiny, -huge,
                           HUGE_VAL, -HUGE_VAL, double{NAN}}) {
      result.push_back(real_bits(type, x));
    }
    result.push_back(real_bits(type, HUGE_VAL) + 1);  // a signalling NaN
    return result;
  }
  const Bits top = Bits{1} << (width_of(type) - 1);
  for (const Bits x : {Bits{0}, Bits{1}, Bits{7}, Bits{width_of(type)}, top - 1, top, top + 1, ~Bits{0},
                       ~Bits{6}, Bits{0x9e3779b97f4a7c15}, Bits{0x1000001000001}}) {
    result.push_back(x & all_ones(type));
  }
  return result;
}

template <class T>
std::optional<Bits> expected_comparison(Op op, T a, T b) {
  switch (op) {
    case Op::eq: return a == b;
    case Op::ne: return a != b;
    case Op::lt: return a < b;
    case Op::le: return a <= b;
    default: return std::nullopt;
  }
}

Wide expected_integer(Op op, Type type, Wide a, Wide b) {
  __extension__ using Unsigned = unsigned __int128;
  const unsigned width = width_of(type), count = static_cast<unsigned>(b) % width;
  const Bits bits = static_cast<Bits>(a) & all_ones(type);
  switch (op) {
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return static_cast<Wide>(static_cast<Unsigned>(a) * static_cast<Unsigned>(b));
    case Op::mul_high: return static_cast<Wide>(static_cast<Unsigned>(a) * static_cast<Unsigned>(b) >> width);
    case Op::div: return b == 0 ? 0 : a / b;
    case Op::rem: return b == 0 ? a : a % b;
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::neg: return -a;
    case Op::abs: return a < 0 ? -a : a;
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shl: return a << count;
    case Op::shr: return a >> count;
    case Op::popcount: return std::popcount(bits);
    case Op::countl_zero: return width - std::bit_width(bits);
    default: throw std::logic_error("no expectation for this operation");
  }
}

template <class T>
T expected_real(Op op, T a, T b, T c) {
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  switch (op) {
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return a * b;
    case Op::div: return a / b;
    case Op::min: return std::isnan(b) || a_is_less ? a : b;
    case Op::max: return std::isnan(a) || a_is_less ? b : a;
    case Op::neg: return -a;
    case Op::abs: return std::abs(a);
    case Op::fma: return exact_fma(a, b, c);
    case Op::sqrt: return std::sqrt(a);
    case Op::floor: return std::floor(a);
    case Op::ceil: return std::ceil(a);
    case Op::trunc: return std::trunc(a);
    case Op::rint: return std::rint(a);
    case Op::copysign: return std::signbit(b) && !std::isnan(b) ? -std::abs(a) : std::abs(a);
    default: throw std::logic_error("no expectation for this operation");
  }
}

Bits expected_conversion(Type to, Type from, Bits bits) {
  if (!is_float(from))
    return is_float(to) ? real_bits(to, as_integer(from, bits))
                        : static_cast<Bits>(as_integer(from, bits)) & all_ones(to);
  const double x = as_real(from, bits);
  if (is_float(to)) return real_bits(to, x);
  const Wide truncated = std::isnan(x) ? 0 : static_cast<Wide>(std::clamp(x, -1e30, 1e30));
  return static_cast<Bits>(std::clamp(truncated, as_integer(to, lowest(to)), as_integer(to, highest(to)))) &
         all_ones(to);
}

struct Case {
  Op op;
  Type result;
};

Bits expected_bits(const Case& tested, Type type, const std::array<Bits, 3>& in) {
  if (tested.op == Op::convert) return expected_conversion(tested.result, type, in[0]);
  if (!is_float(type)) {
    const Wide a = as_integer(type, in[0]), b = as_integer(type, in[1]);
    const auto compared = expected_comparison(tested.op, a, b);
    return compared ? *compared : static_cast<Bits>(expected_integer(tested.op, type, a, b)) & all_ones(type);
  }
  const double a = as_real(type, in[0]), b = as_real(type, in[1]), c = as_real(type, in[2]);
  if (const auto compared = expected_comparison(tested.op, a, b)) return *compared;
  return type == Type::f64 ? real_bits(type, expected_real(tested.op, a, b, c))
                           : real_bits(type, expected_real(tested.op, static_cast<float>(a),
                                                           static_cast<float>(b), static_cast<float>(c)));
}

std::vector<Case> cases_for(Type type) {
  std::vector<Case> cases;
  for (const Operation& operation : isokern::ir::operations) {
    if (is_arithmetic(operation.op) && contains(operation.types, type)) {
      cases.push_back({operation.op, operation.form == Form::compare ? Type::boolean : type});
    }
  }
  for (int to = IK_I8; to <= IK_F64; ++to) cases.push_back({Op::convert, static_cast<Type>(to)});
  return cases;
}

ik_value emit(const char* name, Type type, ik_value operand) {
  return ik::detail::emit(name, static_cast<ik_type>(type), {operand});
}

// Operands and results travel as 64 bits, so that one kernel signature serves every type.
Value<Bits> trace_case(const Case& tested, Type type, const std::array<Value<Bits>, 3>& in) {
  std::vector<ik_value> operands;
  for (unsigned i = 0; i < (tested.op == Op::convert ? 1 : arity(describe(tested.op).form)); ++i) {
    const ik_value narrowed = emit("convert", isokern::ir::unsigned_of_size(size_of(type)), in[i].current());
    operands.push_back(type == Type::boolean ? (in[i] != 0).current() : emit("bitcast", type, narrowed));
  }
  ik_value result =
      ik::detail::make(ik_build_operation, std::string(name_of(tested.op)).c_str(),
                       static_cast<ik_type>(tested.result), operands.data(), operands.size(), nullptr, 0);
  if (tested.result != Type::boolean)
    result = emit("bitcast", isokern::ir::unsigned_of_size(size_of(tested.result)), result);
  return Value<Bits>(ik::detail::Computed{emit("convert", Type::u64, result)});
}

class Operations : public testing::TestWithParam<Type> {
 protected:
  Operations() {
    const std::vector<Bits> values = samples(type_);
    for (std::size_t i = 0; i < values.size() * values.size(); ++i) {
      inputs_.push_back(
          {values[i / values.size()], values[i % values.size()], values[i * 7 / 3 % values.size()]});
    }
  }

  template <class Body>
  void expect_right(std::size_t items, Body body) {
    const ik::Kernel kernel = [&](View<const std::array<Bits, 3>> in, View<Bits, 2> out) {
      body(in, [&](const auto& column, const std::array<Value<Bits>, 3>& operands) {
        for (std::size_t row = 0; row < cases_.size(); ++row)
          out(row, column) = trace_case(cases_[row], type_, operands);
      });
    };
    ik::Array<Bits, 2> out({cases_.size(), inputs_.size()});
    kernel.launch(items, ik::Array<std::array<Bits, 3>>(inputs_), out);

    const auto results = out.read();
    for (std::size_t row = 0; row < cases_.size(); ++row) {
      const auto [op, type] = cases_[row];
      for (std::size_t column = 0; column < inputs_.size(); ++column) {
        const Bits expected = expected_bits(cases_[row], type_, inputs_[column]),
                   found = results(row, column);
        if (found == expected ||
            (is_float(type) && std::isnan(as_real(type, found)) && std::isnan(as_real(type, expected))))
          continue;
        ADD_FAILURE() << name_of(op) << " to " << name_of(type) << std::hex << " of " << inputs_[column][0]
                      << ", " << inputs_[column][1] << ", " << inputs_[column][2] << " is " << found
                      << ", not " << expected;
        break;
      }
    }
  }

  Type type_ = GetParam();
  std::vector<Case> cases_ = cases_for(type_);
  std::vector<std::array<Bits, 3>> inputs_;
};

TEST_P(Operations, InEachLane) {
  expect_right(inputs_.size(), [](auto in, auto run) {
    const auto operands = in[ik::index()];
    run(ik::index(), {operands[0], operands[1], operands[2]});
  });
}

TEST_P(Operations, OnUniformValues) {
  expect_right(1, [](auto in, auto run) {
    for (auto k : ik::range(in.size())) run(k, {in[k][0], in[k][1], in[k][2]});
  });
}

// Constant operands go through the folder and the algebraic rules. A sample of the inputs keeps the kernel
// small.
TEST_P(Operations, OnConstants) {
  std::erase_if(inputs_, [position = 0](const auto&) mutable { return position++ % 7 != 0; });
  expect_right(1, [&](auto in, auto run) {
    for (std::size_t k = 0; k < inputs_.size(); ++k) {
      run(k, {k % 3 == 0 ? Value<Bits>(in[k][0]) : Value<Bits>(inputs_[k][0]), inputs_[k][1], inputs_[k][2]});
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Types, Operations,
                         testing::Values(Type::boolean, Type::i8, Type::u8, Type::i16, Type::u16, Type::i32,
                                         Type::u32, Type::i64, Type::u64, Type::f32, Type::f64),
                         [](const auto& tested) { return std::string(name_of(tested.param)); });

}  // namespace
