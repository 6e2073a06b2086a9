#include "driver/build.hpp"

#include <algorithm>
#include <iostream>

#include "driver/cuda_source.hpp"
#include "driver/process.hpp"

namespace isokern::cudacxx {
namespace {

namespace fs = std::filesystem;

fs::path stage(Job& job, const fs::path& destination) {
  for (const Input& input : job.options.inputs) {
    std::error_code absent;
    if (fs::equivalent(input.path, destination, absent))
      throw std::runtime_error("the output " + destination.string() + " would replace an input");
  }
  return job.outputs.staged(destination);
}

fs::path output_or(const Job& job, const fs::path& otherwise) {
  return job.options.output.empty() ? otherwise : fs::path(job.options.output);
}

void compile_host_source(Job& job, Source& source, Language language, const Words& step) {
  Words command{job.tools.host_compiler};
  append(command, language == Language::c ? Words{"-x", "c"} : Words{"-x", "c++", job.options.standard});
  append(command, job.options.host_flags);
  append(command, job.options.compiler_flags);
  append(command, step);
  run_compiler(job, command, source);
}

void list_dependencies(Job& job, const Input& input) {
  Source source{input.path, fs::path(input.path).filename().replace_extension(".o"), ""};
  if (input.language == Language::cuda) {
    preprocess_cuda(job, source);
  } else {
    compile_host_source(job, source, input.language, {"-E"});
  }
  const std::string& named = job.options.dependencies.file;
  const std::string file = named.empty() ? job.options.output : named;
  if (file.empty()) {
    std::cout << source.dependencies;
  } else {
    write_file(stage(job, file), source.dependencies);
  }
}

// Gives the object or module. `linked` is the library or program that it is for, if any.
fs::path compile(Job& job, const Input& input, const fs::path& linked) {
  const bool is_module = job.options.goal == Goal::module;
  const fs::path name = fs::path(input.path).filename().replace_extension(is_module ? ".ikm" : ".o");
  const fs::path destination = linked.empty() ? output_or(job, name) : linked;
  fs::path made = linked.empty() ? stage(job, destination) : job.outputs.temporary(name);

  Source source{input.path, destination, ""};
  if (is_module) {
    write_file(made, compile_cuda_module(job, source));
  } else if (input.language == Language::cuda) {
    compile_cuda_object(job, source, made);
  } else {
    compile_host_source(job, source, input.language, {"-c", "-o", made});
  }

  if (const Dependencies& wanted = job.options.dependencies; wanted.wanted) {
    fs::path file = linked.empty() || job.options.inputs.size() == 1 ? destination : name;
    write_file(stage(job, wanted.file.empty() ? file.replace_extension(".d") : fs::path(wanted.file)),
               source.dependencies);
  }
  return made;
}

void add_library_folder(Words& command, const fs::path& folder) {
  append(command, {"-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder});
}

Words link_command(const Job& job, const Words& objects, const fs::path& output) {
  const Options& options = job.options;
  Words command{job.tools.host_compiler, "-o", output};
  if (options.goal == Goal::shared_library) command.emplace_back("-shared");
  if (options.for_windows()) command.emplace_back("-Wl,-Bdynamic");
  append(command, options.compiler_flags);
  append(command, objects);
  append(command, options.linker_flags);
  if (!job.tools.openmp_library.empty() && std::ranges::count(options.compiler_flags, "-fopenmp") != 0) {
    add_library_folder(command, job.tools.openmp_library.parent_path());
    command.emplace_back("-lomp");
  }
  if (options.links_runtime) {
    // For another system, the user's -L says where its copies are.
    if (options.target.empty()) add_library_folder(command, job.tools.libraries);
    append(command, {"-lisokern_cudart", "-lisokern"});
  }
  // The user's libraries and Isokern's may be DLLs, but the program needs none of MinGW's own.
  if (options.for_windows()) append(command, {"-static", "-Wl,-Bstatic"});
  // The C++ library is named in case -ccbin names a C compiler, as nvcc allows.
  append(command, {"-lstdc++", "-lm", "-pthread"});
  return command;
}

void compile_and_link(Job& job) {
  const Options& options = job.options;
  const bool for_windows = options.for_windows();
  fs::path destination = output_or(job, options.goal == Goal::archive ? "a.a" : for_windows ? "a" : "a.out");
  if (for_windows && !destination.has_extension()) destination += ".exe";  // as its linker would
  const fs::path made = stage(job, destination);

  Words objects;
  for (const Input& input : options.inputs)
    objects.push_back(input.language == Language::linker_input ? fs::path(input.path)
                                                               : compile(job, input, destination));
  Words archive_command{job.tools.archiver, "qcs", made};
  append(archive_command, objects);
  std::cout << job.run(options.goal == Goal::archive ? archive_command : link_command(job, objects, made));
}

}  // namespace

void build(const Options& options) {
  Job job{options, find_toolchain(options), {}};
  if (options.goal == Goal::dependencies) {
    for (const Input& input : options.inputs) list_dependencies(job, input);
  } else if (options.goal == Goal::objects || options.goal == Goal::module) {
    for (const Input& input : options.inputs) compile(job, input, {});
  } else {
    compile_and_link(job);
  }
  throw_if_stopped();
  job.outputs.publish();
}

}  // namespace isokern::cudacxx
