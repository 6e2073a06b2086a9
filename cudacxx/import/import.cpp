#include "import/import.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <optional>
#include <set>

#include "import/clean_up.hpp"
#include "import/declarations.hpp"
#include "import/globals.hpp"
#include "import/source.hpp"
#include "import/translator.hpp"

namespace isokern::cudacxx {
namespace {

// Overloads are told apart by their parameters, and failing that by their symbols.
std::string name_for(const llvm::Function& kernel, const std::map<std::string, int>& namesakes) {
  for (const std::string& name : {short_name(kernel), full_name(kernel)}) {
    if (namesakes.at(name) == 1) return name;
  }
  return kernel.getName().str();
}

// A module has only the variables that some function uses, and the host may use the others too.
void mention_variables(const llvm::Module& module, const ImportOptions& options) {
  if (llvm::none_of(module.globals(), is_module_variable)) return;
  check(ik_build_begin_function("all variables", nullptr, 0));
  for (const llvm::GlobalVariable& global : module.globals()) {
    if (is_module_variable(global)) build_global(global, options);
  }
  check(ik_build_end_function(nullptr, 0));
}

Imported build(llvm::Module& module, const ImportOptions& options) {
  std::optional<Declarations> declarations;
  if (options.standalone) {
    declarations.emplace(module);
    llvm::stripNonLineTableDebugInfo(module);
  }
  const std::vector<llvm::Function*> kernels = clean_up(module, options);
  std::map<std::string, int> namesakes;
  for (const llvm::Function* kernel : kernels) {
    for (const std::string& name : std::set{short_name(*kernel), full_name(*kernel)}) ++namesakes[name];
  }

  Imported imported;
  check(ik_build_begin_module());
  try {
    if (declarations) declarations->note_types_and_variables();
    if (declarations && declarations->depend_on_host()) check(ik_build_host_layout(options.host_layout));
    for (const llvm::Function* kernel : kernels) {
      imported.kernels.push_back(Translator(*kernel, options).run(name_for(*kernel, namesakes)));
      imported.kernels.back().most_threads = static_cast<std::uint32_t>(annotation(*kernel, "maxntidx"));
      if (declarations) declarations->note_kernel(*kernel, imported.kernels.back().name);
    }
    mention_variables(module, options);
  } catch (...) {
    ik_build_abandon_module();
    throw;
  }
  ik_module* built = nullptr;
  check(ik_build_end_module(&built));
  const std::unique_ptr<ik_module, void (*)(ik_module*)> owner(built, ik_module_release);
  const ik_sink append = [](void* text, const char* bytes, std::size_t size) {
    static_cast<std::string*>(text)->append(bytes, size);
  };
  check(ik_module_text(built, append, &imported.module_text));
  return imported;
}

}  // namespace

Imported import_bitcode(const std::string& path, const ImportOptions& options) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic fault;
  const std::unique_ptr<llvm::Module> module = llvm::parseIRFile(path, fault, context);
  if (!module) SourcePlace{path}.refuse(fault.getMessage().str());
  try {
    return build(*module, options);
  } catch (const Refusal& refusal) {
    SourcePlace{module->getSourceFileName()}.refuse(refusal.what());
  }
}

}  // namespace isokern::cudacxx
