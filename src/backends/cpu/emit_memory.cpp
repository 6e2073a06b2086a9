#include "backends/cpu/body_writer.hpp"
#include "passes/addresses.hpp"

namespace isokern::backends::cpu {

void BodyWriter::load_parameters() {
  const ParameterLayout layout(kernel_);
  for (std::size_t i = 0; i < kernel_.parameters.size(); ++i) {
    const ValueId value = kernel_.parameters[i].value;
    const Type type = kernel_.type(value);
    values_[value] = assign(type, false, "getelementptr i8, ptr %parameters, i64 $", layout.offsets[i]);
    if (type != Type::parameter_pointer)
      values_[value] = assign(type, false, "load $, ptr $", spell(type, false), values_[value].name);
  }
}

Typed BodyWriter::offset(const Typed& base, const Typed& index, std::uint64_t stride) {
  const bool vector = base.vector || index.vector;
  if (stride <= UINT32_MAX)
    return assign(base.type, vector, "getelementptr [$ x i8], $, $", stride, typed(base), typed(index));
  return offset(base, binary("mul", index, constant(Type::i64, stride, index.vector)), 1);
}

// A gather takes one base and a vector of indices, so a displacement goes on the base.
Typed BodyWriter::lane_addresses(ValueId pointer) {
  const auto [start, displacement] = passes::split_address(definitions_, pointer);
  const Instruction* indexed = definitions_[start];
  if (indexed == nullptr || indexed->op != Op::offset || varying_[indexed->operands[0]])
    return operand(pointer, true);
  const Typed base = offset(values_[indexed->operands[0]],
                            constant(Type::i64, static_cast<std::uint64_t>(displacement), false), 1);
  return spread(offset(base, values_[indexed->operands[1]], indexed->immediates[0]));
}

// As one wide access, whose mask spares the gaps from a store, and what follows the last lane from a load.
void BodyWriter::write_spaced_access(const Instruction& access) {
  const Type type = accessed_type(kernel_, access);
  const unsigned lanes = options_.lane_count, step = static_cast<unsigned>(access.immediates[1]) + 1,
                 count = lanes * step;
  const auto list = [](unsigned length, std::string_view element, const auto& entry) {
    std::string text;
    for (unsigned i = 0; i < length; ++i) text += format("$$ $", i == 0 ? "" : ", ", element, entry(i));
    return format("<$ x $> <$>", length, element, text);
  };
  const std::string wide = format("<$ x $>", count, spell(type, false)),
                    name = format("v$$.p0", count, suffix(type, false));
  const std::string place = format("$, i32 $", typed(values_[access.operands[0]]), size_of(type));
  if (is_load(access.op)) {
    out_.declarations.insert(
        format("declare $ @llvm.masked.load.$(ptr, i32, <$ x i1>, $)\n", wide, name, count, wide));
    const std::string mask = list(count, "i1", [&](unsigned i) { return i + step <= count ? 1 : 0; });
    const Typed all =
        assign(type, true, "call $ @llvm.masked.load.$($, $, $ poison)", wide, name, place, mask, wide);
    values_[access.result()] = assign(type, true, "shufflevector $ $, $ poison, $", wide, all.name, wide,
                                      list(lanes, "i32", [&](unsigned i) { return i * step; }));
    return;
  }
  out_.declarations.insert(
      format("declare void @llvm.masked.store.$($, ptr, i32, <$ x i1>)\n", name, wide, count));
  const Typed value = operand(access.operands[1], true);
  const Typed all = assign(type, true, "shufflevector $, $ poison, $", typed(value), type_of(value),
                           list(count, "i32", [&](unsigned i) { return i / step; }));
  line("call void @llvm.masked.store.$($ $, $, $)", name, wide, all.name, place,
       list(count, "i1", [&](unsigned i) { return i % step == 0 ? 1 : 0; }));
}

void BodyWriter::write_access(const Instruction& access) {
  if (access.immediates[1] != 0) return write_spaced_access(access);
  const Type type = accessed_type(kernel_, access);
  const bool loads = is_load(access.op), has_mask = access.op != Op::load && access.op != Op::store;
  const bool adjacent = access.op == Op::vector_load || access.op == Op::vector_store;
  const bool vector = has_mask || varying_[access.operands[0]] || varying_[access.operands.back()];
  const bool all_lanes = !has_mask || constant_bits(access.operands.back()) == 1;
  const Typed value = loads ? Typed{} : operand(access.operands[1], vector);
  const Typed pointer =
      vector && !adjacent ? lane_addresses(access.operands[0]) : values_[access.operands[0]];
  const bool streams = !loads && vector && !pointer.vector && access.unshared && options_.streams_stores &&
                       size_of(type) * options_.lane_count % 64 == 0;
  if (loads && adjacent && options_.prefetches_next_round) prefetch_next_round(pointer, type);

  if (!pointer.vector && all_lanes) {
    if (loads) {
      values_[access.result()] =
          assign(type, vector, "load $, $, align $$", spell(type, vector), typed(pointer), size_of(type),
                 access.unshared ? ", !invariant.load !{}" : "");
    } else if (streams) {
      write_streaming_store(pointer, value, constant(Type::boolean, 1, false), [&] {
        line("store $, $, align $", typed(value), typed(pointer), size_of(type));
      });
    } else {
      line("store $, $, align $", typed(value), typed(pointer), size_of(type));
    }
    return;
  }

  const Typed mask = has_mask ? operand(access.operands.back(), true) : constant(Type::boolean, 1, true);
  const Typed alignment = constant(Type::i32, size_of(type), false);
  const char* kind = adjacent ? (loads ? "load" : "store") : (loads ? "gather" : "scatter");
  const std::string intrinsic =
      format("masked.$.$.$", kind, suffix(type, true), suffix(pointer.type, pointer.vector));
  if (loads) {
    values_[access.result()] =
        call(intrinsic, type, true, {pointer, alignment, mask, constant(type, 0, true)});
    return;
  }
  const auto write_masked = [&] { call(intrinsic, Type::none, false, {value, pointer, alignment, mask}); };
  if (!streams) return write_masked();
  const Typed is_whole =
      call("vector.reduce.and." + suffix(Type::boolean, true), Type::boolean, false, {mask});
  write_streaming_store(pointer, value, is_whole, write_masked);
}

void BodyWriter::prefetch_next_round(const Typed& pointer, Type element) {
  const Typed reads = constant(Type::i32, 0, false), second_level = constant(Type::i32, 2, false),
              data = constant(Type::i32, 1, false);
  const Typed next =
      assign(pointer.type, false, "getelementptr [$ x i8], $, i64 %grid0", size_of(element), typed(pointer));
  for (unsigned offset = 0; offset < size_of(element) * options_.lane_count; offset += 64) {
    const Typed cache_line = assign(pointer.type, false, "getelementptr i8, $, i64 $", typed(next), offset);
    call("prefetch.p0", Type::none, false, {cache_line, reads, second_level, data});
  }
}

// It needs whole cache lines.
void BodyWriter::write_streaming_store(const Typed& pointer, const Typed& value, const Typed& is_whole,
                                       const std::function<void()>& write_plain) {
  const Typed misalignment = binary("and", convert(pointer, Type::u64), constant(Type::u64, 63, false));
  const Typed aligned = test("icmp eq", misalignment, constant(Type::u64, 0, false));
  const std::string streaming = fresh_name(), plain = fresh_name(), after = fresh_name();
  line("br $, label %$, label %$", typed(binary("and", aligned, is_whole)), streaming, plain);
  begin_block(streaming);
  // Volatile, or LLVM would merge the two stores into a plain one.
  line("store volatile $, $, align 64, !nontemporal !{i32 1}", typed(value), typed(pointer));
  line("br label %$", after);
  begin_block(plain);
  write_plain();
  line("br label %$", after);
  begin_block(after);
}

}  // namespace isokern::backends::cpu
