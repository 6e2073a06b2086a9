// What the source declares of its kernels and variables, for `isokern bind`. docs/bindings.md has the notes.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <map>
#include <string>
#include <vector>

namespace isokern::cudacxx {

// Reads full debug information, and so must come before that is stripped.
class Declarations {
 public:
  explicit Declarations(const llvm::Module& module);

  // Each adds to the module in progress.
  void note_types_and_variables() const;
  void note_kernel(const llvm::Function& kernel, const std::string& name) const;

  // Whether another host's compiler would lay out some argument or variable differently.
  bool depend_on_host() const { return depend_on_host_; }

 private:
  using Note = std::vector<std::string>;
  struct Type {
    std::string name;  // in the notes; empty if it has no counterpart there
    std::uint64_t size = 0, alignment = 1;
    bool holds_pointers = false;
    std::vector<std::uint64_t> extents{};
  };
  struct Member {
    const llvm::DIDerivedType* declared;
    std::uint64_t offset;
    unsigned depth;  // of inheritance
    llvm::StringRef owner;
    std::size_t order;
  };

  std::vector<Note> describe_kernel(const llvm::DISubprogram& kernel);
  Type describe(const llvm::DIType* type, bool has_fixed_width = false);
  Type describe_number(const llvm::DIBasicType& number, bool has_fixed_width);
  Type describe_enum(const llvm::DICompositeType& type, llvm::StringRef name);
  Type describe_struct(const llvm::DICompositeType& type, llvm::StringRef name);
  static void list_members(const llvm::DICompositeType& type, std::uint64_t start,
                           std::vector<Member>& members);
  static std::string name_of(const Member& member, const std::vector<Member>& all);
  std::string add_type(std::vector<Note> notes);

  std::map<const llvm::DIType*, Type> known_;
  std::map<const llvm::DIType*, llvm::StringRef> typedef_names_;
  std::size_t type_count_ = 0;
  std::vector<Note> type_notes_, variable_notes_;
  std::map<std::string, std::vector<Note>> kernel_notes_;  // by symbol
  bool depend_on_host_ = false;
};

}  // namespace isokern::cudacxx
