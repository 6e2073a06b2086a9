// __shared__, __device__ and __constant__ variables, and the tables that Clang makes of constants.
#include "import/globals.hpp"

#include <llvm/IR/Constants.h>

#include "import/origins.hpp"
#include "import/source.hpp"
#include "isokern/c/variables.h"

namespace isokern::cudacxx {
namespace {

using llvm::dyn_cast;

enum AddressSpace : unsigned { global_space = 1, shared_space = 3, constant_space = 4 };

constexpr std::uint64_t most_initial_bytes = 16 << 20;

void write_bytes(const llvm::Constant& value, const llvm::GlobalVariable& global, char* bytes) {
  const llvm::DataLayout& layout = global.getDataLayout();
  const auto write_bits = [&](const llvm::APInt& bits) {
    llvm::StoreIntToMemory(bits, reinterpret_cast<std::uint8_t*>(bytes), (bits.getBitWidth() + 7) / 8);
  };
  if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value)) return;
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(&value)) return write_bits(integer->getValue());
  if (const auto* real = dyn_cast<llvm::ConstantFP>(&value))
    return write_bits(real->getValueAPF().bitcastToAPInt());
  if (const auto* row = dyn_cast<llvm::ConstantDataSequential>(&value)) {
    llvm::copy(row->getRawDataValues(), bytes);
    return;
  }
  if (!llvm::isa<llvm::ConstantAggregate>(value)) {
    throw Refusal(global.getName().starts_with("_ZTV")
                      ? "virtual calls are not supported, nor device objects with virtual functions"
                      : "\"" + full_name(global) +
                            "\" starts with an address in it, which is not supported; assign it at run time");
  }
  auto* record = dyn_cast<llvm::StructType>(value.getType());
  for (unsigned i = 0; i < value.getNumOperands(); ++i) {
    const llvm::Constant& part = *value.getAggregateElement(i);
    const std::uint64_t start = record != nullptr
                                    ? layout.getStructLayout(record)->getElementOffset(i).getFixedValue()
                                    : i * layout.getTypeAllocSize(part.getType()).getFixedValue();
    write_bytes(part, global, bytes + start);
  }
}

std::string initial_bytes(const llvm::GlobalVariable& global, std::uint64_t size) {
  if (size > most_initial_bytes)
    throw Refusal("\"" + full_name(global) + "\" has more than 16 MiB of initial values");
  std::string bytes(size, '\0');
  write_bytes(*global.getInitializer(), global, bytes.data());
  return bytes;
}

ik_type element_type(const llvm::Type* element, std::uint64_t size) {
  if (element->isFloatTy() || element->isDoubleTy()) return size == 4 ? IK_F32 : IK_F64;
  return element->isIntegerTy() && size <= 8 ? integer_type(size) : IK_VOID;
}

Value build_variable(const llvm::GlobalVariable& global, std::uint64_t size, std::uint32_t alignment,
                     const ImportOptions& options) {
  llvm::Type* element = global.getValueType();
  while (element->isArrayTy()) element = element->getArrayElementType();
  const std::uint64_t element_size =
      std::max<std::uint64_t>(global.getDataLayout().getTypeAllocSize(element), 1);
  const bool is_zero =
      global.getInitializer()->isNullValue() || llvm::isa<llvm::UndefValue>(global.getInitializer());
  const std::string name = options.standalone ? full_name(global) : global.getName().str();
  const std::string bytes = is_zero ? "" : initial_bytes(global, size);
  // A variable starts a buffer of its own, which is aligned for anything.
  const ik_module_variable variable{
      .name = name.c_str(),
      .element = element_type(element, element_size),
      .element_size = static_cast<std::uint32_t>(element_size),
      .alignment = static_cast<std::uint32_t>(llvm::MinAlign(alignment, element_size)),
      .is_constant = global.getAddressSpace() == constant_space ? 1 : 0,
      .length = size / element_size,
      .initial = is_zero ? nullptr : bytes.data()};
  Value pointer{0, IK_PTR_GLOBAL};
  check(ik_build_module_variable(&variable, &pointer.id));
  return pointer;
}

}  // namespace

bool is_module_variable(const llvm::GlobalVariable& global) {
  const unsigned space = global.getAddressSpace();
  return (space == global_space || space == constant_space) && global.hasInitializer() && !is_table(global) &&
         global.getSection() != "llvm.metadata";
}

Value build_global(const llvm::GlobalVariable& global, const ImportOptions& options) {
  const bool is_shared = global.getAddressSpace() == shared_space;
  if (global.isDeclaration()) {
    if (is_shared) return operation("dynamic_shared", IK_PTR_SHARED, {});
    if (global.getName().starts_with("_ZTV")) throw Refusal("virtual calls are not supported");
    throw Refusal("\"" + full_name(global) +
                  "\" is not defined in this file, and device code is not linked across files");
  }
  const llvm::DataLayout& layout = global.getDataLayout();
  const std::uint64_t size = std::max<std::uint64_t>(layout.getTypeAllocSize(global.getValueType()), 1);
  const auto alignment =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(layout.getPreferredAlign(&global).value(), 128));
  // Programs cast shared arrays to wider types, and nvcc's alignment happens to let them.
  if (is_shared)
    return operation("shared", IK_PTR_SHARED, {}, {size, std::max(alignment, size >= 16 ? 16U : 4U)});
  if (!is_table(global)) return build_variable(global, size, alignment, options);
  Value pointer{0, IK_PTR_CONSTANT};
  check(ik_build_constant_data(initial_bytes(global, size).data(), size, alignment, &pointer.id));
  return pointer;
}

}  // namespace isokern::cudacxx
