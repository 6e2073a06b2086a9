// setp and selp.
#include "cuda/emulator/statement.hpp"

namespace fake_cuda {
namespace {

// A comparison is the set of outcomes for which it holds.
constexpr int less = 1, equal = 2, greater = 4, unordered = 8;

constexpr std::array<std::pair<std::string_view, int>, 14> comparisons{{
    {"eq", equal},
    {"ne", less | greater},
    {"lt", less},
    {"le", less | equal},
    {"gt", greater},
    {"ge", greater | equal},
    {"equ", equal | unordered},
    {"neu", less | greater | unordered},
    {"ltu", less | unordered},
    {"leu", less | equal | unordered},
    {"gtu", greater | unordered},
    {"geu", greater | equal | unordered},
    {"num", less | equal | greater},
    {"nan", unordered},
}};
constexpr std::size_t untyped_comparisons = 2, integer_comparisons = 6;

template <class T>
void compare(Thread& thread, const Instruction& setp) {
  const T a = thread.get<T>(setp.operands[1]), b = thread.get<T>(setp.operands[2]);
  const int outcome = a < b ? less : a == b ? equal : a > b ? greater : unordered;
  thread.set(setp.operands[0], (outcome & setp.immediate) != 0);
}

template <class Visit>
void dispatch_word(Statement& in, Type type, Visit visit) {
  in.dispatch<std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, float, double>(type, visit);
}

void decode_setp(Statement& in) {
  std::size_t which = 0;
  while (which < comparisons.size() && !in.take(comparisons[which].first)) ++which;
  const Type type = in.take_type();
  if (which >= (type.kind == Type::floating ? comparisons.size()
                : type.is_integer()         ? integer_comparisons
                                            : untyped_comparisons))
    in.refuse();
  in.result(type_of<bool>);
  in.source(type);
  in.source(type);
  in.set_immediate(comparisons[which].second);
  dispatch_word(in, type, [&]<class T>(T) { in.run_with(compare<T>); });
}

}  // namespace

bool decode_comparison(Statement& in) {
  if (in.opcode() == "setp") {
    decode_setp(in);
  } else if (in.opcode() == "selp") {
    dispatch_word(in, in.take_type(),
                  [&]<class T>(T) { in.compute([](T a, T b, bool first) { return first ? a : b; }); });
  } else {
    return false;
  }
  return true;
}

}  // namespace fake_cuda
