#include "import/source.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <filesystem>

namespace isokern::cudacxx {
namespace {

bool is_library(const llvm::DILocation& location, const ImportOptions& options) {
  const std::filesystem::path file =
      std::filesystem::path(location.getDirectory().str()) / location.getFilename().str();
  const auto is_under = [&](const std::filesystem::path& folder) {
    return !folder.empty() &&
           file.lexically_normal().string().starts_with(folder.lexically_normal().string());
  };
  return is_under(options.own_headers) || is_under("/usr/include/") ||
         file.parent_path().filename() == "cuda_wrappers";
}

}  // namespace

void SourcePlace::refuse(const std::string& cause) const {
  std::string place = file;
  if (line != 0) place += ":" + std::to_string(line);
  // The builder's own messages start with the place.
  const std::string bare = cause.starts_with(place + ": ") ? cause.substr(place.size() + 2) : cause;
  if (column != 0) place += ":" + std::to_string(column);
  throw ImportError(place + ": error: " + bare);
}

SourcePlace place_of(const llvm::Function& function) {
  const llvm::DISubprogram* described = function.getSubprogram();
  if (described == nullptr) return {function.getParent()->getSourceFileName()};
  return {described->getFilename().str(), described->getLine()};
}

SourcePlace place_of(const llvm::Instruction& instruction, const ImportOptions& options) {
  for (const llvm::DILocation* at = instruction.getDebugLoc().get(); at != nullptr; at = at->getInlinedAt()) {
    if (at->getLine() != 0 && (at->getInlinedAt() == nullptr || !is_library(*at, options)))
      return {at->getFilename().str(), at->getLine(), at->getColumn()};
  }
  return place_of(*instruction.getFunction());
}

std::string short_name(const llvm::GlobalValue& global) {
  const std::string mangled = global.getName().str();
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(mangled.c_str()) || !demangler.isFunction()) return full_name(global);
  const std::unique_ptr<char, void (*)(void*)> name(demangler.getFunctionName(nullptr, nullptr), std::free);
  return name.get();
}

std::string full_name(const llvm::GlobalValue& global) { return llvm::demangle(global.getName()); }

}  // namespace isokern::cudacxx
