#include "import/intrinsics.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "isokern/c/print.h"

namespace isokern::cudacxx {
namespace {

using enum Sign;

Value trailing_zeros(Value value) {
  const Value below = apply("sub", {value, constant(value.type, 1)});
  return apply("popcount", {apply("and", {below, apply("xor", {value, constant(value.type, ~0ULL)})})},
               is_unsigned);
}

// Each half moves by one and then by the rest, since a count of the whole width would be masked to 0.
Value funnel_shift(const Values& arguments, bool left) {
  const Value high = arguments[0], low = arguments[1], count = arguments[2];
  const Value one = constant(high.type, 1), rest = apply("xor", {count, constant(high.type, ~0ULL)});
  if (left)
    return apply("or", {apply("shl", {high, count}),
                        apply("shr", {apply("shr", {low, one}, is_unsigned), rest}, is_unsigned)});
  return apply("or",
               {apply("shl", {apply("shl", {high, one}), rest}), apply("shr", {low, count}, is_unsigned)});
}

// `name` is such as "sadd".
Values with_overflow(const std::string& name, Value a, Value b) {
  const Sign sign = name[0] == 'u' ? is_unsigned : is_signed;
  const std::string operation = name.substr(1, 3);
  const Value result = apply(operation.c_str(), {a, b}), zero = constant(a.type, 0);
  if (operation == "mul") {
    const Value expected =
        sign == is_unsigned ? zero : apply("shr", {result, constant(a.type, width_of(a.type) - 1)});
    return {result, compare("ne", apply("mul_high", {a, b}, sign), expected)};
  }
  const Value wrong_way =
      operation == "add" ? compare("lt", result, a, sign) : compare("lt", a, result, sign);
  return {result, sign == is_unsigned ? wrong_way : apply("xor", {wrong_way, compare("lt", b, zero)})};
}

Values build_nvvm(const std::string& name) {
  constexpr std::string_view register_prefix = "read.ptx.sreg.";
  static const std::map<std::string, std::uint64_t> fences{
      {"membar.cta", IK_SCOPE_GROUP}, {"membar.gl", IK_SCOPE_DEVICE}, {"membar.sys", IK_SCOPE_SYSTEM}};
  if (name.starts_with(register_prefix)) return {special_register(name.substr(register_prefix.size()))};
  if (name == "barrier0") {
    operation("barrier", IK_VOID, {});
  } else if (fences.contains(name)) {
    operation("fence", IK_VOID, {}, {IK_SEQUENTIAL, fences.at(name)});
  } else {
    throw Refusal("the built-in function nvvm." + name + " is not supported");
  }
  return {};
}

}  // namespace

GridQuery grid_register(std::string_view name) {
  static const std::map<std::string_view, const char*> operations{{"tid.", "local_index"},
                                                                  {"ntid.", "group_size"},
                                                                  {"ctaid.", "group_index"},
                                                                  {"nctaid.", "group_count"}};
  const auto found = operations.find(name.substr(0, name.size() - 1));
  if (found == operations.end() || name.back() < 'x' || name.back() > 'z') return {};
  return {found->second, static_cast<std::uint64_t>(name.back() - 'x')};
}

Value special_register(std::string_view name) {
  if (const GridQuery query = grid_register(name); query.operation != nullptr)
    return convert(operation(query.operation, IK_I64, {}, {query.axis}), IK_I32);
  if (name == "warpsize") return constant(IK_I32, 32);
  if (name == "laneid") return lane_index();
  if (name == "dynamic_smem_size") return convert(operation("dynamic_size", IK_I64, {}), IK_I32);
  // Each mask is a pattern shifted up to the lane, or the opposite of one.
  static const std::map<std::string_view, std::pair<int, bool>> masks{
      {"eq", {1, false}}, {"ge", {-1, false}}, {"gt", {-2, false}}, {"lt", {-1, true}}, {"le", {-2, true}}};
  const auto mask =
      name.starts_with("lanemask") && name.size() == 11 ? masks.find(name.substr(9)) : masks.end();
  if (mask == masks.end()) throw Refusal("the special register %" + std::string(name) + " is not supported");
  const Value shifted = apply("shl", {constant(IK_I32, mask->second.first), lane_index()});
  return apply("xor", {shifted, constant(IK_I32, mask->second.second ? ~0ULL : 0)});
}

Values build_intrinsic(const std::string& name, ik_type result, const Values& arguments) {
  static const std::set<std::string> namesakes{"sqrt",  "fma",      "floor", "ceil", "trunc", "rint",
                                               "round", "copysign", "exp",   "exp2", "exp10", "log",
                                               "log2",  "log10",    "pow",   "sin",  "cos",   "tan",
                                               "asin",  "acos",     "atan",  "sinh", "cosh",  "tanh"};
  static const std::map<std::string, const char*> renamed{
      {"fabs", "abs"}, {"minnum", "min"}, {"maxnum", "max"}, {"nearbyint", "rint"}, {"roundeven", "rint"},
      {"smin", "min"}, {"smax", "max"},   {"umin", "min"},   {"umax", "max"},       {"ctpop", "popcount"}};
  if (namesakes.contains(name)) return {apply(name.c_str(), arguments)};
  if (renamed.contains(name))
    return {apply(renamed.at(name), arguments, name[0] == 's' ? is_signed : is_unsigned)};
  if (name.starts_with("nvvm.")) return build_nvvm(name.substr(5));
  if (name == "trap" || name == "debugtrap") {
    check(ik_build_trap("trap"));
    return {};
  }

  const Value first = arguments.empty() ? Value() : arguments[0];
  if (name == "abs") return {apply("abs", {first})};
  if (name == "ctlz") return {apply("countl_zero", {first}, is_unsigned)};
  if (name == "cttz") return {trailing_zeros(first)};
  if (name == "bswap" || name == "bitreverse") return {reversed(first, name == "bswap" ? 8 : 1)};
  if (name == "fshl" || name == "fshr") return {funnel_shift(arguments, name == "fshl")};
  if (name == "fmuladd") return {apply("add", {apply("mul", {first, arguments[1]}), arguments[2]})};
  if (name == "ldexp") return {apply("ldexp", {first, convert(arguments[1], first.type)})};
  if (name == "fptosi.sat" || name == "fptoui.sat")
    return {convert(first, result, name[4] == 'u' ? is_unsigned : is_signed)};
  if (name.ends_with("lrint") || name.ends_with("lround"))
    return {convert(apply(name.ends_with("rint") ? "rint" : "round", {first}), result)};
  if (name.ends_with(".with.overflow")) return with_overflow(name, first, arguments[1]);
  if (name == "stacksave") throw Refusal("arrays of variable length are not supported in device code");
  throw Refusal("the built-in function " + name + " is not supported in device code");
}

Value is_of_class(Value number, std::uint64_t classes) {
  const ik_type type = integer_type(size_of(number.type));
  const unsigned fraction = number.type == IK_F32 ? 23 : 52;
  const std::uint64_t largest = ~0ULL >> (65 - width_of(type)), infinity = largest >> fraction << fraction;
  const Value bits = reinterpret(number, type), magnitude = apply("and", {bits, constant(type, largest)});
  const Value is_negative = compare("lt", bits, constant(type, 0));

  // From zero up to the quiet NaNs: where each class starts, and its bits for the two signs.
  struct Class {
    std::uint64_t start;
    unsigned positive, negative;
  };
  const std::array<Class, 6> all{{{0, 6, 5},
                                  {1, 7, 4},
                                  {1ULL << fraction, 8, 3},
                                  {infinity, 9, 2},
                                  {infinity + 1, 0, 0},
                                  {infinity | 1ULL << (fraction - 1), 1, 1}}};
  Value answer = constant(IK_BOOL, 0);
  for (const Class& next : all) {
    const Value is_wanted = select(is_negative, constant(IK_BOOL, classes >> next.negative & 1),
                                   constant(IK_BOOL, classes >> next.positive & 1));
    answer = select(compare("le", constant(type, next.start), magnitude), is_wanted, answer);
  }
  return answer;
}

}  // namespace isokern::cudacxx
