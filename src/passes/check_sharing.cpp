#include <algorithm>
#include <set>

#include "isokern/c/base.h"
#include "passes/checks.hpp"
#include "passes/pointer_tracker.hpp"
#include "platform/text.hpp"

namespace isokern::passes {
namespace {

// The records are u64 words. First come the count of the group's barriers, and of each warp's warp_syncs.
// Then each granule of shared memory has these. Lanes exchange them in turn, so those of one vector see each
// other too.
enum RecordWord : std::uint8_t {
  last_writer,
  last_store,
  last_value,
  last_reader,
  other_reader,
  record_words
};
constexpr std::uint64_t first_warp_clock = 1,
                        first_record = first_warp_clock + limits::group_items / warp_size;

// A stamp says who made an access, and when: 1 + the barriers before it, its warp's count, and these.
constexpr std::uint64_t item_bits = limits::group_items - 1,
                        warp_bits_of_item = item_bits & ~(warp_size - 1ULL), atomic_bit = limits::group_items;
constexpr std::uint64_t warp_time_shift = 11, group_time_shift = 36;
constexpr std::uint64_t group_time_bits = UINT64_MAX << group_time_shift,
                        warp_time_bits = UINT64_MAX << warp_time_shift & ~group_time_bits;

constexpr Immediates relaxed_in_group{static_cast<std::uint64_t>(Order::relaxed),
                                      static_cast<std::uint64_t>(Scope::group)};

// A pointer's numbers are its place in all of shared memory, and 1 if it points there.
class SharingChecker {
 public:
  SharingChecker(Module& module, Function& kernel) : module_(module), kernel_(kernel) {}

  SharingRecords run() {
    survey();
    out_.rewrite([&](const Instruction& instruction) {
      if (records_ == 0) start();
      if (instruction.op == Op::dynamic_size) {
        out_.replace(instruction.result(), own_bytes_);
        return true;
      }
      if (instruction.op == Op::shared || instruction.op == Op::dynamic_shared) start_array(instruction);
      pointers_.follow(instruction);
      if (is_barrier(instruction.op)) check_barrier();
      if (instruction.op == Op::warp_sync) atomic(Op::atomic_add, warp_clock_, word(1));
      if (is_access(instruction.op) || is_atomic(instruction.op)) check_access(instruction);
      return false;
    });
    out_.promote_variables();
    return layout_;
  }

 private:
  bool may_be_shared(ValueId value) const {
    return kernel_.type(value) == Type::shared_pointer || kernel_.type(value) == Type::pointer;
  }

  // A store to a bit-field is `*p = (*p & mask) | bits`, and that load may find the other fields unwritten.
  void note_merged_load(const Instruction& store, const std::vector<const Instruction*>& definitions) {
    const Instruction* made = definitions[store.operands[1]];
    if (made != nullptr && made->op == Op::bit_or) made = definitions[made->operands[0]];
    if (made == nullptr || made->op != Op::bit_and) return;
    const Instruction* load = definitions[made->operands[0]];
    if (load != nullptr && load->op == Op::load && load->operands[0] == store.operands[0])
      merged_loads_.insert(load->result());
  }

  void survey() {
    layout_.granule = 8;
    const std::vector<const Instruction*> definitions = find_definitions(kernel_);
    for_each_instruction(kernel_.body, [&](const Instruction& instruction) {
      const Op op = instruction.op;
      if (op == Op::store) note_merged_load(instruction, definitions);
      if (op == Op::shared) layout_.static_bytes += round_up(instruction.immediates[0], 8);
      if ((is_access(op) || is_atomic(op)) && may_be_shared(instruction.operands[0]))
        layout_.granule =
            std::min<std::uint64_t>(layout_.granule, size_of(accessed_type(kernel_, instruction)));
      // Items may then order their accesses by locks or flags, which the stamps do not follow.
      if (op == Op::fence || op == Op::atomic_cas || (is_atomic(op) && instruction.immediates[0] != 0))
        finds_races_ = false;
      // A write through such a pointer would go unseen.
      if ((op == Op::store && may_be_shared(instruction.operands[1])) ||
          (op == Op::convert && may_be_shared(instruction.operands[0]) &&
           !is_pointer(kernel_.type(instruction.result()))))
        finds_unwritten_ = false;
    });
  }

  ValueId number(std::uint64_t value) { return out_.constant(Type::i64, value); }
  ValueId word(std::uint64_t bits) { return out_.constant(Type::u64, bits); }
  ValueId as_word(ValueId value) { return out_.emit(Op::convert, Type::u64, {value}); }
  ValueId both(ValueId a, ValueId b) { return out_.emit(Op::bit_and, {a, b}); }
  ValueId either(ValueId a, ValueId b) { return out_.emit(Op::bit_or, {a, b}); }
  ValueId negated(ValueId condition) {
    return out_.emit(Op::eq, {condition, out_.constant(Type::boolean, 0)});
  }
  ValueId has_any(ValueId value, std::uint64_t bits) {
    return out_.emit(Op::ne, {both(value, word(bits)), word(0)});
  }
  ValueId word_at(ValueId first, ValueId index) {
    return out_.emit(Op::offset, Type::shared_pointer, {first, index}, {8});
  }
  ValueId atomic(Op op, ValueId address, ValueId value) {
    return out_.emit(op, Type::u64, {address, value}, relaxed_in_group);
  }
  ValueId fetch(ValueId address) {
    return out_.emit(Op::atomic_load, Type::u64, {address}, relaxed_in_group);
  }

  void fault_if(ValueId condition, std::string text, Values numbers) {
    module_.messages.push_back(std::move(text));
    out_.when(condition, [&] {
      out_.emit(Op::fault, Type::none, std::move(numbers), {module_.messages.size() - 1, IK_ERROR_KERNEL});
    });
  }

  void start() {
    own_bytes_ = kernel_.add_value(Type::i64);
    kernel_.parameters.push_back({own_bytes_});
    const ValueId own_words = out_.emit(Op::div, {out_.emit(Op::add, {own_bytes_, number(7)}), number(8)});
    records_ = word_at(out_.emit(Op::dynamic_shared, Type::shared_pointer, {}), own_words);
    item_ = item_in_group(out_, kernel_.rank);
    warp_clock_ = word_at(records_, out_.emit(Op::add, {out_.emit(Op::div, {item_, number(warp_size)}),
                                                        number(first_warp_clock)}));
    barriers_ = out_.declare(word(0));
    clear_records(out_.emit(
        Op::sub, {out_.emit(Op::div, {out_.emit(Op::dynamic_size, Type::i64, {}), number(8)}), own_words}));
    out_.emit(Op::barrier, Type::none, {});
  }

  void clear_records(ValueId count) {
    ValueId items = number(1);
    for (std::uint64_t axis = 0; axis < (kernel_.rank == 0 ? 3 : kernel_.rank); ++axis)
      items = out_.emit(Op::mul, {items, out_.emit(Op::group_size, Type::i64, {}, {axis})});
    const ValueId index = kernel_.add_value(Type::i64);
    Instruction loop{
        .op = Op::loop, .label = kernel_.add_label(), .operands = {item_}, .parameters = {index}};
    loop.regions.push_back(out_.collect([&] {
      out_.when(out_.emit(Op::le, {count, index}), [&] { out_.jump(Op::break_, loop.label); });
      out_.store_element(records_, index, word(0));
      out_.jump(Op::continue_, loop.label, {out_.emit(Op::add, {index, items})});
    }));
    out_.append(std::move(loop));
  }

  void start_array(const Instruction& array) {
    const bool is_static = array.op == Op::shared;
    pointers_.start(array.result(),
                    {number(is_static ? next_place_ : layout_.static_bytes), number(1), number(0)});
    if (is_static) next_place_ += round_up(array.immediates[0], 8);
  }

  // The CPU takes the arms of a branch in turn, so an item that missed a barrier finds the group's count
  // ahead.
  void check_barrier() {
    const ValueId passed = out_.read(barriers_, Type::u64), now = out_.emit(Op::add, {passed, word(1)});
    fault_if(out_.emit(Op::ne, {fetch(records_), passed}),
             "reached a barrier, but missed an earlier one at which other items of its group waited", {});
    out_.emit(Op::barrier, Type::none, {});
    atomic(Op::atomic_exchange, records_, now);
    out_.write(barriers_, now);
  }

  ValueId stamp(bool is_atomic_access) {
    const ValueId group_time = out_.emit(Op::add, {out_.read(barriers_, Type::u64), word(1)});
    const ValueId warp_time =
        both(out_.emit(Op::shl, {fetch(warp_clock_), word(warp_time_shift)}), word(warp_time_bits));
    return either(either(out_.emit(Op::shl, {group_time, word(group_time_shift)}), warp_time),
                  either(as_word(item_), word(is_atomic_access ? atomic_bit : 0)));
  }

  // Atomic accesses within a warp count as in order, for the old idioms with `volatile`.
  ValueId are_unordered(ValueId earlier, ValueId own) {
    const ValueId differences = out_.emit(Op::bit_xor, {earlier, own});
    const ValueId is_ordered_in_warp =
        both(negated(has_any(differences, warp_bits_of_item)),
             either(has_any(differences, warp_time_bits), has_any(either(earlier, own), atomic_bit)));
    const ValueId is_ordered = either(either(has_any(differences, group_time_bits), is_ordered_in_warp),
                                      has_any(both(earlier, own), atomic_bit));
    return both(has_any(differences, item_bits), negated(is_ordered));
  }

  void report_race(ValueId condition, ValueId earlier, const char* own_verb, const char* other_verb) {
    if (!finds_races_) return;
    fault_if(condition,
             format("$ shared memory that item %d of its group $, with no barrier between them", own_verb,
                    other_verb),
             {both(earlier, word(item_bits))});
  }

  ValueId stored_bits(const Instruction& store) {
    const ValueId value = store.operands[1];
    const Type type = kernel_.type(value);
    return as_word(is_pointer(type) ? value
                                    : out_.emit(Op::bitcast, unsigned_of_size(size_of(type)), {value}));
  }

  void note_read(ValueId record, ValueId own, ValueId writer) {
    report_race(are_unordered(writer, own), writer, "read", "wrote");
    const ValueId reader = atomic(Op::atomic_exchange, word_at(record, number(last_reader)), own);
    out_.when(has_any(out_.emit(Op::bit_xor, {reader, own}), item_bits),
              [&] { atomic(Op::atomic_exchange, word_at(record, number(other_reader)), reader); });
  }

  void note_write(const Instruction& access, ValueId record, ValueId own, ValueId writer) {
    ValueId clashes = are_unordered(writer, own);
    if (access.op == Op::store) {
      atomic(Op::atomic_exchange, word_at(record, number(last_store)), own);
      // Any number of items may set one flag.
      const ValueId bits = stored_bits(access),
                    before = atomic(Op::atomic_exchange, word_at(record, number(last_value)), bits);
      clashes = both(clashes, either(out_.emit(Op::ne, {before, bits}), has_any(writer, atomic_bit)));
    }
    report_race(clashes, writer, "wrote", "wrote");
    for (const RecordWord which : {last_reader, other_reader}) {
      const ValueId reader = fetch(word_at(record, number(which)));
      report_race(are_unordered(reader, own), reader, "wrote", "read");
    }
  }

  void check_access(const Instruction& access) {
    const Op op = access.op;
    if (!may_be_shared(access.operands[0]) || !pointers_.may_know(access.operands[0])) return;
    const PointerTracker::Numbers numbers = pointers_.numbers_of(access.operands[0]);
    const bool writes = op != Op::load && op != Op::atomic_load;
    out_.when(out_.emit(Op::ne, {numbers[1], number(0)}), [&] {
      const ValueId own = stamp(is_atomic(op)),
                    first = out_.emit(Op::div, {numbers[0], number(layout_.granule)});
      // A struct is copied with its padding, so a part that was written will do.
      ValueId writers = word(0);
      for (std::uint64_t part = 0; part < size_of(accessed_type(kernel_, access)) / layout_.granule; ++part) {
        const ValueId words =
            out_.emit(Op::mul, {out_.emit(Op::add, {first, number(part)}), number(record_words)});
        const ValueId record = word_at(records_, out_.emit(Op::add, {words, number(first_record)}));
        const ValueId writer = writes ? atomic(Op::atomic_exchange, record, own) : fetch(record);
        writers = either(writers, writer);
        if (is_atomic(op)) {
          // The atomic of an item in the storer's warp may have taken its place as the last writer.
          const ValueId storer = fetch(word_at(record, number(last_store)));
          report_race(are_unordered(storer, own), storer, writes ? "wrote" : "read", "wrote");
        }
        writes ? note_write(access, record, own, writer) : note_read(record, own, writer);
      }
      if (finds_unwritten_ && op != Op::store && op != Op::atomic_store && op != Op::atomic_exchange &&
          !merged_loads_.contains(access.result()))
        fault_if(out_.emit(Op::eq, {writers, word(0)}), "read shared memory that no item had yet written",
                 {});
    });
  }

  Module& module_;
  Function& kernel_;
  Writer out_{kernel_};
  PointerTracker pointers_{out_, {0, 0, 0}};
  SharingRecords layout_;
  std::set<ValueId> merged_loads_;
  bool finds_races_ = true, finds_unwritten_ = true;
  std::uint64_t next_place_ = 0, barriers_ = 0;
  ValueId own_bytes_ = 0, records_ = 0, item_ = 0, warp_clock_ = 0;
};

}  // namespace

std::uint64_t SharingRecords::dynamic_bytes(std::uint64_t own) const {
  return round_up(own, 8) + 8 * (first_record + record_words * (static_bytes + round_up(own, 8)) / granule);
}

SharingRecords check_sharing(Module& module, Function& kernel) {
  return SharingChecker(module, kernel).run();
}

}  // namespace isokern::passes
