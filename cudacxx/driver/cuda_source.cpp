#include "driver/cuda_source.hpp"

#include <algorithm>

#include "driver/error.hpp"
#include "driver/host_module.hpp"
#include "driver/layouts.hpp"
#include "import/import.hpp"

namespace isokern::cudacxx {
namespace {

namespace fs = std::filesystem;

Words clang_for_target(const Job& job) {
  Words command{job.tools.clang, "-Qunused-arguments", "-Wno-unknown-warning-option"};
  if (!job.options.target.empty()) command.push_back("--target=" + job.options.target);
  return command;
}

Words either_pass(const Job& job) {
  Words command = clang_for_target(job);
  append(command,
         {"-x", "cuda", "--cuda-path=/nonexistent", "-nocudainc", "-nocudalib", "--cuda-gpu-arch=sm_70",
          "-Xclang", "-target-sdk-version=11.0", "-include", "cuda_runtime.h", job.options.standard});
  if (job.options.mode == IK_FLOAT_FAST) command.emplace_back("-D__USE_FAST_MATH__");
  // nvcc and g++ take these.
  append(command,
         {"-Wno-error=c++11-narrowing", "-Wno-error=register", "-Wno-reserved-user-defined-literal"});
  return command;
}

// Whether a flag for the host's compiler changes the source's meaning, so that both passes need it.
bool changes_meaning(const std::string& flag) {
  static constexpr std::string_view prefixes[] = {"-D", "-U", "-I", "-std=", "-march=", "-fpack-struct"};
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return flag.starts_with(prefix); }) ||
         is_one_of(flag,
                   "-fsigned-char -funsigned-char -fshort-enums -fshort-wchar -fms-extensions -fwrapv "
                   "-fno-exceptions -fno-rtti -fopenmp -pthread -mms-bitfields -mno-ms-bitfields");
}

// Its warnings are off, since the host pass parses the same functions and would repeat them.
Words device_pass(const Job& job) {
  Words command = either_pass(job);
  append(command, {"--cuda-device-only", "--cuda-feature=+ptx70", "-O1", "-gline-tables-only", "-Xclang",
                   "-disable-lifetime-markers"});
  if (job.options.goal != Goal::module) command.emplace_back("-w");
  if (job.options.mode == IK_FLOAT_EXACT) command.emplace_back("-ffp-contract=off");
  if (job.options.for_windows()) command.emplace_back("-mms-bitfields");
  const Words& flags = job.options.compiler_flags;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (is_one_of(flags[i], "-D -U -I -isystem -iquote -include") && i + 1 < flags.size()) {
      append(command, {flags[i], flags[i + 1]});
      ++i;
    } else if (changes_meaning(flags[i])) {
      command.push_back(flags[i]);
    }
  }
  return command;
}

Words with_host_flags(const Job& job, Words command) {
  append(command, job.options.host_flags);
  append(command, job.options.compiler_flags);
  return command;
}

Words host_pass(const Job& job) {
  Words command = with_host_flags(job, either_pass(job));
  command.emplace_back("--cuda-host-only");
  return command;
}

// Gives the layouts of the pass's structs. LLVM's optimiser does not run: it would move barriers in device
// code, and host code is optimised later.
std::string emit_bitcode(Job& job, Words pass, Source& source, const fs::path& bitcode) {
  append(pass, {"-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-Xclang",
                "-fdump-record-layouts-simple", "-o", bitcode});
  return run_compiler(job, pass, source);
}

Imported import_kernels(const Job& job, const fs::path& bitcode) {
  ImportOptions options;
  options.mode = job.options.mode;
  options.standalone = job.options.goal == Goal::module;
  if (job.options.for_windows()) options.host_layout = "llp64";
  options.own_headers = job.tools.headers;
  try {
    return import_bitcode(bitcode, options);
  } catch (const ImportError& error) {
    throw Diagnostic(error.what());
  }
}

// What the runtime finds where NVIDIA's would find a GPU binary.
std::string embedded_text(const Imported& imported) {
  std::string text = "isokern cuda object 1\n";
  for (const ImportedKernel& kernel : imported.kernels) {
    text += "kernel " + kernel.symbol;
    if (kernel.most_threads != 0) text += " threads=" + std::to_string(kernel.most_threads);
    for (const InnerPointer& pointer : kernel.inner_pointers)
      text += ' ' + std::to_string(pointer.parameter) + ':' + std::to_string(pointer.offset);
    text += '\t' + kernel.name + '\n';
  }
  return text + '\n' + imported.module_text + '\0';
}

}  // namespace

void compile_cuda_object(Job& job, Source& source, const fs::path& object) {
  const fs::path device = job.outputs.temporary("device.bc"), host = job.outputs.temporary("host.bc");
  const fs::path embedded = job.outputs.temporary("embedded");
  const std::string device_layouts = emit_bitcode(job, device_pass(job), source, device);
  const Imported imported = import_kernels(job, device);
  for (const ImportedKernel& kernel : imported.kernels) check_kernel_type(source.path, kernel.symbol);
  write_file(embedded, embedded_text(imported));

  Words pass = host_pass(job);
  append(pass, {"-Xclang", "-fcuda-include-gpubinary", "-Xclang", embedded});
  compare_layouts(device_layouts, emit_bitcode(job, pass, source, host));
  redirect_runtime_calls(host);

  Words back_end = with_host_flags(job, clang_for_target(job));
  append(back_end, {"-c", host, "-o", object});
  job.run(back_end);
}

std::string compile_cuda_module(Job& job, Source& source) {
  const fs::path device = job.outputs.temporary("device.bc");
  Words pass = device_pass(job);
  append(pass, {"-Xclang", "-debug-info-kind=standalone"});  // for the types that `isokern bind` needs
  std::ranges::copy_if(job.options.host_flags, std::back_inserter(pass),
                       [](const std::string& flag) { return flag == "-w" || flag.starts_with("-W"); });
  emit_bitcode(job, pass, source, device);
  const Imported imported = import_kernels(job, device);
  if (imported.kernels.empty())
    throw Diagnostic(source.path + ": error: there is no kernel; a template needs an explicit instantiation");
  return imported.module_text;
}

void preprocess_cuda(Job& job, Source& source) {
  for (Words pass : {device_pass(job), host_pass(job)}) {
    pass.emplace_back("-E");
    run_compiler(job, pass, source);
  }
}

}  // namespace isokern::cudacxx
