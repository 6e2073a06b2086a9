#include "import/declarations.hpp"

#include <llvm/BinaryFormat/Dwarf.h>

#include <span>

#include "import/build.hpp"
#include "import/clean_up.hpp"
#include "import/globals.hpp"
#include "import/source.hpp"

namespace isokern::cudacxx {
namespace {

namespace dwarf = llvm::dwarf;
using llvm::dyn_cast_or_null;
using std::to_string;

void add_notes(const std::vector<std::vector<std::string>>& notes) {
  for (const std::vector<std::string>& note : notes) {
    std::vector<const char*> fields;
    fields.reserve(note.size());
    for (const std::string& field : note) fields.push_back(field.c_str());
    check(ik_build_note(fields.data(), fields.size()));
  }
}

bool is_alias(const llvm::DIType* type) {
  return type != nullptr && llvm::is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type,
                                                dwarf::DW_TAG_volatile_type, dwarf::DW_TAG_restrict_type},
                                               type->getTag());
}

const llvm::DIType* base_of(const llvm::DIType* type) {
  return llvm::cast<llvm::DIDerivedType>(type)->getBaseType();
}

const llvm::DIType* without_aliases(const llvm::DIType* type) {
  while (is_alias(type)) type = base_of(type);
  return type;
}

bool is_const(const llvm::DIType* type) {
  if (const auto* array = dyn_cast_or_null<llvm::DICompositeType>(type))
    return array->getTag() == dwarf::DW_TAG_array_type && is_const(array->getBaseType());
  return is_alias(type) && (type->getTag() == dwarf::DW_TAG_const_type || is_const(base_of(type)));
}

bool is_pointer(const llvm::DIType* type) {
  return type != nullptr && llvm::is_contained({dwarf::DW_TAG_pointer_type, dwarf::DW_TAG_reference_type,
                                                dwarf::DW_TAG_rvalue_reference_type},
                                               type->getTag());
}

// With the namespaces and classes around it, so that namesakes stay apart.
std::string scoped_name(const llvm::DIType& type, llvm::StringRef own) {
  std::string name = own.empty() ? "Unnamed" : own.str();
  for (const llvm::DIScope* scope = type.getScope();
       llvm::isa_and_nonnull<llvm::DINamespace, llvm::DIType>(scope); scope = scope->getScope()) {
    if (!scope->getName().empty()) name.insert(0, scope->getName().str() + "::");
  }
  return name;
}

// Such as size_t and uint64_t, which are `long` only where that has the right width.
bool names_a_width(llvm::StringRef name) {
  return name.ends_with("_t") && (name.contains("int") || name.contains("size") || name.contains("ptrdiff"));
}

}  // namespace

Declarations::Declarations(const llvm::Module& module) {
  for (const llvm::Function& function : module) {
    if (function.getSubprogram() != nullptr && annotation(function, "kernel") != 0)
      kernel_notes_[function.getName().str()] = describe_kernel(*function.getSubprogram());
  }
  for (const llvm::GlobalVariable& global : module.globals()) {
    llvm::SmallVector<llvm::DIGlobalVariableExpression*> described;
    global.getDebugInfo(described);
    if (described.empty() || !is_module_variable(global)) continue;
    const Type type = describe(described[0]->getVariable()->getType());
    variable_notes_.push_back({"variable", full_name(global), type.name});
    if (type.name.empty() || type.holds_pointers)
      variable_notes_.push_back({"unusable", "it holds a pointer, or a type that has no binding"});
  }
}

void Declarations::note_types_and_variables() const {
  add_notes(type_notes_);
  add_notes(variable_notes_);
}

void Declarations::note_kernel(const llvm::Function& kernel, const std::string& name) const {
  const auto found = kernel_notes_.find(kernel.getName().str());
  if (found == kernel_notes_.end()) return;
  add_notes({{"kernel", name}});
  add_notes(found->second);
}

std::vector<Declarations::Note> Declarations::describe_kernel(const llvm::DISubprogram& kernel) {
  std::map<unsigned, std::string> names;
  for (const llvm::DINode* node : kernel.getRetainedNodes()) {
    if (const auto* local = dyn_cast_or_null<llvm::DILocalVariable>(node))
      names[local->getArg()] = local->getName();
  }
  std::vector<Note> notes;
  const llvm::DITypeRefArray types = kernel.getType()->getTypeArray();
  for (unsigned i = 1; i < types.size(); ++i) {
    const llvm::DIType* const bare = without_aliases(types[i]);
    const llvm::DIType* const element = is_pointer(bare) ? base_of(bare) : types[i];
    const Type type = describe(element);
    if (type.name.empty() || type.holds_pointers) {
      return {{"unusable", "parameter " + to_string(i) + " (" + names[i] + ") " +
                               (type.holds_pointers ? "leads to a pointer that no array can supply"
                                                    : "has a type that has no binding")}};
    }
    notes.push_back({"parameter", names[i], type.name,
                     !is_pointer(bare)   ? "value"
                     : is_const(element) ? "input"
                                         : "array"});
  }
  return notes;
}

Declarations::Type Declarations::describe(const llvm::DIType* type, bool has_fixed_width) {
  if (type == nullptr || type->isForwardDecl()) return {"void"};
  if (is_pointer(type)) return {"", 8, 8, true};
  if (is_alias(type)) {
    if (type->getTag() == dwarf::DW_TAG_typedef) typedef_names_.emplace(base_of(type), type->getName());
    return describe(base_of(type), has_fixed_width || names_a_width(type->getName()));
  }
  if (const auto* number = dyn_cast_or_null<llvm::DIBasicType>(type))
    return describe_number(*number, has_fixed_width);
  const auto* composite = dyn_cast_or_null<llvm::DICompositeType>(type);
  if (composite == nullptr || composite->isVector()) return {};
  if (composite->getTag() == dwarf::DW_TAG_array_type) {
    Type array = describe(composite->getBaseType(), has_fixed_width);
    auto place = array.extents.begin();
    for (const llvm::DINode* axis : composite->getElements()) {
      const auto* count =
          dyn_cast_or_null<llvm::ConstantInt*>(llvm::cast<llvm::DISubrange>(axis)->getCount());
      if (count == nullptr || count->getSExtValue() <= 0)
        return {"", 0, array.alignment, array.holds_pointers};
      place = array.extents.insert(place, count->getZExtValue()) + 1;
      array.size *= count->getZExtValue();
    }
    return array;
  }
  if (type->getName() == "__half") return {"f16", 2, 2};
  if (const auto found = known_.find(type); found != known_.end()) return found->second;
  const llvm::StringRef name = type->getName().empty() ? typedef_names_[type] : type->getName();
  Type described = composite->getTag() == dwarf::DW_TAG_enumeration_type ? describe_enum(*composite, name)
                                                                         : describe_struct(*composite, name);
  return known_[type] = described;
}

Declarations::Type Declarations::describe_number(const llvm::DIBasicType& number, bool has_fixed_width) {
  const llvm::StringRef name = number.getName();
  const std::uint64_t bits = number.getSizeInBits(), size = bits / 8;
  if (!has_fixed_width && (name == "long" || name == "unsigned long" || name == "wchar_t"))
    depend_on_host_ = true;
  if (name == "char" || name == "bool") return {name.str(), 1, 1};
  const unsigned encoding = number.getEncoding();
  if (name == "float" || name == "double") return {"f" + to_string(bits), size, size};
  if (encoding == dwarf::DW_ATE_complex_float && bits >= 64 && bits <= 128)
    return {"f" + to_string(bits / 2), size, size / 2, false, {2}};
  if (bits > 64 || encoding == dwarf::DW_ATE_float || encoding == dwarf::DW_ATE_complex_float || bits == 0)
    return {};
  const bool is_signed = encoding == dwarf::DW_ATE_signed || encoding == dwarf::DW_ATE_signed_char;
  return {(is_signed ? "i" : "u") + to_string(bits), size, size};
}

Declarations::Type Declarations::describe_enum(const llvm::DICompositeType& type, llvm::StringRef name) {
  Type described = describe(type.getBaseType());
  if (name.empty()) return described;
  std::vector<Note> notes{{"enum", scoped_name(type, name), described.name}};
  for (const llvm::DINode* node : type.getElements()) {
    const auto* constant = llvm::cast<llvm::DIEnumerator>(node);
    notes.push_back({"enumerator", constant->getName().str(),
                     constant->isUnsigned() ? to_string(constant->getValue().getZExtValue())
                                            : to_string(constant->getValue().getSExtValue())});
  }
  described.name = add_type(std::move(notes));
  return described;
}

// Those of bases and of nameless members are taken as the struct's own.
void Declarations::list_members(const llvm::DICompositeType& type, std::uint64_t start,
                                std::vector<Member>& members) {
  for (const llvm::DINode* node : type.getElements()) {
    const auto* member = dyn_cast_or_null<llvm::DIDerivedType>(node);
    if (member == nullptr || member->isStaticMember() ||
        (member->getTag() != dwarf::DW_TAG_member && member->getTag() != dwarf::DW_TAG_inheritance))
      continue;
    const std::uint64_t offset = start + member->getOffsetInBits() / 8;
    const auto* inner = dyn_cast_or_null<llvm::DICompositeType>(without_aliases(member->getBaseType()));
    if (member->getName().empty() && inner != nullptr) {
      const std::size_t first = members.size();
      list_members(*inner, offset, members);
      for (Member& added : std::span(members).subspan(first))
        added.depth += member->getTag() == dwarf::DW_TAG_inheritance ? 1 : 0;
    } else {
      members.push_back({member, offset, 0, type.getName(), members.size()});
    }
  }
}

// As in the source, a base's member that another shadows goes by its base's name too.
std::string Declarations::name_of(const Member& member, const std::vector<Member>& all) {
  const llvm::StringRef name = member.declared->getName();
  const bool is_shadowed = std::ranges::any_of(all, [&](const Member& other) {
    return &other != &member && other.declared->getName() == name && other.depth <= member.depth;
  });
  return is_shadowed ? (member.owner + "::" + name).str() : name.str();
}

Declarations::Type Declarations::describe_struct(const llvm::DICompositeType& type, llvm::StringRef name) {
  Type described{"", type.getSizeInBits() / 8};
  std::vector<Member> members;
  list_members(type, 0, members);
  // Members of a union keep their order.
  std::ranges::sort(members, {}, [](const Member& member) { return std::pair(member.offset, member.order); });
  std::vector<Note> notes(1);
  std::uint64_t end = 0, offsets = described.size;
  for (const Member& listed : members) {
    const auto& [declared, offset, depth, owner, order] = listed;
    const Type member = describe(declared->getBaseType());
    described.holds_pointers = described.holds_pointers || member.holds_pointers;
    described.alignment =
        std::max<std::uint64_t>({described.alignment, member.alignment, declared->getAlignInBytes()});
    depend_on_host_ = depend_on_host_ || declared->isBitField();
    if (declared->isBitField() || member.name.empty() || offset < end) {
      notes.push_back({"hidden", declared->getName().str(),
                       declared->isBitField() ? "it is a bit-field"
                       : member.name.empty()  ? "its type has no binding"
                                              : "it shares its place with another member"});
      continue;
    }
    if (offset % member.alignment != 0) offsets |= offset;
    end = offset + member.size;
    Note& note = notes.emplace_back(Note{"member", name_of(listed, members), member.name, to_string(offset)});
    for (const std::uint64_t extent : member.extents) note.push_back(to_string(extent));
  }
  if ((type.getFlags() & llvm::DINode::FlagNonTrivial) != 0) notes.push_back({"constructed"});
  // Debug information has an alignment only where the source states one. A packed struct shows in its
  // offsets.
  described.alignment =
      std::max<std::uint64_t>(llvm::MinAlign(described.alignment, offsets), type.getAlignInBytes());
  notes[0] = {"struct", scoped_name(type, name), to_string(described.size), to_string(described.alignment)};
  described.name = add_type(std::move(notes));
  return described;
}

std::string Declarations::add_type(std::vector<Note> notes) {
  std::ranges::move(notes, std::back_inserter(type_notes_));
  return "#" + to_string(type_count_++);
}

}  // namespace isokern::cudacxx
