#pragma once

#include "passes/writer.hpp"

namespace isokern::passes {

// Writes pure values in their simplest form, and each only once within a scope.
class Algebra {
 public:
  explicit Algebra(Writer& out) : out_(out) {}

  ValueId build(Op op, Type type, std::array<ValueId, 3> operands, std::uint64_t immediate = 0);
  // The same sharing, for a load from memory that does not change. Gives the first load of that address.
  ValueId share_load(const Instruction& load);

  std::size_t enter_scope() const { return known_.size(); }
  void leave_scope(std::size_t mark) { known_.shrink_to(mark); }

  // Constants belong at the top of the function, where every scope sees them.
  Region take_constants();

 private:
  struct Key {
    Op op;
    Type type;
    std::array<ValueId, 3> operands;
    std::uint64_t immediate;
    bool operator==(const Key&) const = default;
  };
  // A hash table in two arrays, which forgets its newest entries first.
  class Table {
   public:
    ValueId find(const Key& key) const;  // or 0
    void add(const Key& key, ValueId value);
    std::size_t size() const { return entries_.size(); }
    void shrink_to(std::size_t size);

   private:
    struct Entry {
      Key key;
      ValueId value;
      std::uint32_t older;  // in the same bucket; like a bucket, it counts entries from 1
    };
    std::size_t bucket_of(const Key& key) const;

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(256);
  };

  ValueId constant(Type type, std::uint64_t bits);
  ValueId binary(Op op, ValueId a, ValueId b) { return build(op, out_.type(a), {a, b}); }
  // The x and c of a value that is x + c, or else the value and 0.
  std::pair<ValueId, std::int64_t> split_constant(ValueId value) const;
  bool is_widened_bool(ValueId value) const;

  // Each gives 0 if no rule applies.
  ValueId fold_constants(const Key& key);
  ValueId apply_rules(const Key& key);
  ValueId simplify_sum(Op op, Type type, ValueId a, ValueId b);
  ValueId simplify_product(Type type, ValueId a, ValueId b);
  ValueId simplify_division(Type type, ValueId a, ValueId b);
  ValueId simplify_logic(Op op, Type type, ValueId a, ValueId b);
  ValueId simplify_select(Type type, ValueId condition, ValueId a, ValueId b);
  ValueId simplify_conversion(Type type, ValueId a);
  ValueId simplify_offset(Type type, ValueId base, ValueId index, std::uint64_t stride);

  Writer& out_;
  Table known_, known_constants_;
  Region constants_;
};

}  // namespace isokern::passes
