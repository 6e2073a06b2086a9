#include "driver/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "driver/error.hpp"

namespace isokern::cudacxx {
namespace {

volatile std::sig_atomic_t stop_signal = 0;

pid_t start(Words command, const Redirection& redirection) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto redirect = [&](int stream, const std::filesystem::path& file) {
    if (!file.empty())
      posix_spawn_file_actions_addopen(&actions, stream, file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  };
  redirect(STDOUT_FILENO, redirection.output);
  redirect(STDERR_FILENO, redirection.errors);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot run " + command[0] + ": " + std::strerror(error));
  return child;
}

}  // namespace

bool run_program(const Words& command, const Redirection& redirection) {
  throw_if_stopped();
  const pid_t child = start(command, redirection);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR)
      throw std::runtime_error("cannot wait for " + command[0] + ": " + std::strerror(errno));
    if (stop_signal != 0) kill(child, stop_signal);
  }
  throw_if_stopped();
  if (WIFSIGNALED(status))
    throw std::runtime_error(command[0] + " was ended by a signal: " + strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0;
}

void defer_stop_signals() {
  struct sigaction action = {};
  action.sa_handler = [](int signal) { stop_signal = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction before = {};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
}

void throw_if_stopped() {
  if (stop_signal != 0) throw Diagnostic();
}

void obey_stop_signal() {
  if (stop_signal == 0) return;
  std::signal(stop_signal, SIG_DFL);
  std::raise(stop_signal);
}

}  // namespace isokern::cudacxx
