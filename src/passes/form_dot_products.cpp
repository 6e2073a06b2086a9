#include <algorithm>
#include <map>

#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

constexpr std::size_t word_bytes = 4;

bool loads_word_of_bytes(const Function& kernel, const Instruction& load) {
  return load.op == Op::packed_load && load.results.size() == word_bytes &&
         size_of(kernel.type(load.result())) == 1;
}

// Sums are not counted, since a product's instruction adds too.
std::size_t count_work(const Function& kernel) {
  std::size_t count = 0;
  for_each_instruction(kernel.body, [&](const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::mul || op == Op::shr || op == Op::pick_bytes || op == Op::dot_bytes) ++count;
    if (loads_word_of_bytes(kernel, instruction)) count += word_bytes;
  });
  return count;
}

class DotWriter {
 public:
  explicit DotWriter(Function& kernel) : kernel_(kernel), out_(kernel), is_part_(kernel.types.size()) {
    std::vector<bool> is_used(kernel.types.size());
    for_each_instruction(kernel.body, [&](const Instruction& user) {
      for (const ValueId operand : user.operands) {
        is_part_[operand] = user.op == Op::add && !is_used[operand];
        is_used[operand] = true;
      }
    });
  }

  void run() {
    out_.rewrite([&](const Instruction& instruction) {
      if (loads_word_of_bytes(kernel_, instruction)) {
        load_as_word(instruction);
        return true;
      }
      if (instruction.op != Op::add || is_part_[instruction.result()]) return false;
      const Type type = out_.type(instruction.result());
      return is_integer(type) && size_of(type) == word_bytes && write_sum(instruction);
    });
  }

 private:
  // A byte of a word, of a narrower value, or of a constant.
  struct Factor {
    ValueId holder = 0;
    unsigned place = 0;
    bool is_signed = false;
    bool was_loaded_in_word = false;
  };
  struct Product {
    ValueId value;
    std::array<Factor, 2> factors;
  };
  using Four = std::array<Product, word_bytes>;

  void load_as_word(const Instruction& packed) {
    const ValueId word = kernel_.add_value(Type::u32);
    out_.append({.op = Op::load,
                 .unshared = packed.unshared,
                 .immediates = {word_bytes},
                 .operands = packed.operands,
                 .results = {word}});
    for (unsigned place = 0; place < word_bytes; ++place) {
      const ValueId byte = packed.results[place];
      const ValueId shifted = out_.emit(Op::shr, {word, out_.constant(Type::u32, std::uint64_t{8} * place)});
      out_.append({.op = Op::convert, .operands = {shifted}, .results = {byte}});
      loaded_[byte] = {word, place, is_signed(out_.type(byte)), true};
    }
  }

  std::optional<Factor> as_factor(ValueId value) const {
    if (const auto number = out_.integer_constant(value))
      return *number >= INT8_MIN && *number <= INT8_MAX ? std::optional(Factor{value, 0, true})
                                                        : std::nullopt;
    const Definition made = out_.definition(value);
    const ValueId byte = made.operands[0];
    if (made.op != Op::convert || (out_.type(byte) != Type::u8 && out_.type(byte) != Type::i8))
      return std::nullopt;
    const auto found = loaded_.find(byte);
    return found != loaded_.end() ? found->second : Factor{byte, 0, is_signed(out_.type(byte))};
  }

  // One whose first factor came in a word. A byte alone is its product with 1.
  std::optional<Product> as_product(ValueId term) {
    const Definition made = out_.definition(term);
    std::optional<Factor> first = as_factor(made.op == Op::mul ? made.operands[0] : term);
    if (!first) return std::nullopt;
    std::optional<Factor> second =
        as_factor(made.op == Op::mul ? made.operands[1] : out_.constant(Type::i32, 1));
    if (second && !first->was_loaded_in_word) std::swap(first, second);
    return second && first->was_loaded_in_word ? std::optional(Product{term, {*first, *second}})
                                               : std::nullopt;
  }

  Values terms_of(const Instruction& sum) const {
    Values terms, pending{sum.operands[1], sum.operands[0]};
    while (!pending.empty()) {
      const ValueId value = pending.back();
      pending.pop_back();
      const Definition made = out_.definition(value);
      if (made.op == Op::add && value < is_part_.size() && is_part_[value]) {
        pending.append({made.operands[1], made.operands[0]});
      } else {
        terms.push_back(value);
      }
    }
    return terms;
  }

  ValueId write_word(const Four& products, std::size_t side) {
    ValueId word = 0, partner = 0;
    std::uint64_t choices = 0, constants = 0;
    const auto pick = [&](ValueId from) {
      return out_.emit(Op::pick_bytes, Type::u32,
                       {out_.emit(Op::convert, Type::u32, {word}), out_.emit(Op::convert, Type::u32, {from})},
                       {choices});
    };
    for (std::size_t i = 0; i < word_bytes; ++i)
      constants |= (out_.constant_bits(products[i].factors[side].holder).value_or(0) & 0xff) << 8 * i;
    const ValueId constant_word = out_.constant(Type::u32, constants);
    for (unsigned i = 0; i < word_bytes; ++i) {
      Factor factor = products[i].factors[side];
      if (out_.constant_bits(factor.holder)) factor = {constant_word, i};
      if (word == 0) word = factor.holder;
      if (factor.holder != word && partner != 0 && factor.holder != partner) {
        word = pick(partner);
        choices = in_order & ((1U << 4 * i) - 1);
      }
      if (factor.holder != word) partner = factor.holder;
      choices |= (factor.place + (factor.holder == word ? 0 : word_bytes)) << 4 * i;
    }
    return partner == 0 && choices == in_order ? word : pick(partner != 0 ? partner : word);
  }

  bool write_sum(const Instruction& sum) {
    Values others;
    std::array<std::vector<Product>, 4> by_signs;
    for (const ValueId term : terms_of(sum)) {
      if (const std::optional<Product> product = as_product(term)) {
        by_signs[(product->factors[0].is_signed ? 1 : 0) + (product->factors[1].is_signed ? 2 : 0)].push_back(
            *product);
      } else {
        others.push_back(term);
      }
    }
    if (std::ranges::all_of(by_signs, [](const auto& products) { return products.size() < word_bytes; }))
      return false;

    const Type type = out_.type(sum.result());
    ValueId total = out_.constant(Type::u32, 0);
    for (std::uint64_t signs = 0; signs < by_signs.size(); ++signs) {
      const std::vector<Product>& products = by_signs[signs];
      std::size_t at = 0;
      for (; at + word_bytes <= products.size(); at += word_bytes) {
        const Four four{products[at], products[at + 1], products[at + 2], products[at + 3]};
        total =
            out_.emit(Op::dot_bytes, Type::u32, {write_word(four, 0), write_word(four, 1), total}, {signs});
      }
      for (; at < products.size(); ++at) others.push_back(products[at].value);
    }
    total = out_.emit(Op::convert, type, {total});
    for (const ValueId term : others) total = out_.emit(Op::add, {total, term});
    out_.replace(sum.result(), total);
    return true;
  }

  static constexpr std::uint64_t in_order = 0x3210;

  Function& kernel_;
  Writer out_;
  std::vector<bool> is_part_;  // its only use is in a sum
  std::map<ValueId, Factor> loaded_;
};

}  // namespace

void form_dot_products(Function& kernel) {
  if (!has_instruction(kernel.body,
                       [&](const Instruction& load) { return loads_word_of_bytes(kernel, load); }))
    return;
  Function with_dots = kernel;
  DotWriter(with_dots).run();
  simplify(with_dots);
  remove_dead_code(with_dots);
  if (has_operation(with_dots.body, Op::dot_bytes) && count_work(with_dots) < count_work(kernel))
    kernel = std::move(with_dots);
}

}  // namespace isokern::passes
