#include "driver/job.hpp"

#include <iostream>

#include "driver/error.hpp"
#include "driver/process.hpp"
#include "driver/refusals.hpp"

namespace isokern::cudacxx {

std::string Job::run(const Words& command) {
  if (options.verbose) {
    for (const std::string& word : command) std::cerr << word << (&word == &command.back() ? '\n' : ' ');
  }
  const Redirection streams{outputs.temporary("output"), outputs.temporary("errors")};
  const bool succeeded = run_program(command, streams);
  std::cerr << explain_refusals(read_file(streams.errors));
  if (!succeeded) throw Diagnostic();
  return read_file(streams.output);
}

std::string run_compiler(Job& job, Words command, Source& source) {
  append(command, {"-D__NVCC__", "-isystem", job.tools.headers});
  append(command, job.options.preprocessor_flags);
  command.push_back(source.path);
  const Dependencies& wanted = job.options.dependencies;
  if (!wanted.wanted) return job.run(command);

  const std::filesystem::path rules = job.outputs.temporary("rules.d");
  append(command, {wanted.system_headers ? "-MD" : "-MMD", "-MF", rules});
  append(command, wanted.target.empty() ? Words{"-MQ", source.dependent} : Words{"-MT", wanted.target});
  if (wanted.phony_targets) command.emplace_back("-MP");
  std::string printed = job.run(command);
  source.dependencies += read_file(rules);
  return printed;
}

}  // namespace isokern::cudacxx
