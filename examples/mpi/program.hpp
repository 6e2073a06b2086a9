// What the programs of this folder share.
#pragma once

#include <charconv>
#include <cstdio>
#include <isokern/mpi.hpp>

namespace ik = isokern;

inline std::int64_t positive_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number <= 0)
    throw std::runtime_error("\"" + std::string(text) + "\" is not a positive number");
  return number;
}

// Calls run(team, arguments) on every rank. No rank is left waiting for one that has thrown.
template <class Run>
int run_on_all_ranks(int argc, char** argv, Run run) {
  MPI_Init(&argc, &argv);
  int status = 0;
  try {
    run(ik::mpi::team(), std::vector<std::string>(argv + 1, argv + argc));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    status = 1;
  }
  MPI_Finalize();
  return status;
}
