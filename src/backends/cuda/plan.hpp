// Decides how many work items a thread runs, and how they lie.
#pragma once

#include "passes/pipeline.hpp"

namespace isokern::backends::cuda {

using ir::warp_size;

// How much of what packed accesses need a launch's arguments have.
enum class Alignment { none, arrays, arrays_and_numbers };

// The most blocks that one launch may have along each axis.
inline constexpr std::array<std::uint64_t, 3> most_blocks{0x7fffffff, 0xffff, 0xffff};

// The less a grid needs, the sooner a thread knows its place in it.
enum class Reach { one_row, one_launch, several_launches };

struct Specialisation {
  passes::LaunchFacts facts;
  bool several_items = true;
  Alignment alignment = Alignment::arrays_and_numbers;

  passes::GroupShape group;
  Reach reach = Reach::one_launch;

  bool operator==(const Specialisation&) const = default;
};

struct ThreadProgram {
  ir::Module module;
  passes::Lanes lanes;
  bool small = false;
  passes::GroupShape group;
  bool is_volta = true;  // or later
  ir::Function one_item;
  ir::Function all_items;  // unused if there is one lane
  Reach reach = Reach::one_launch;
  unsigned block_threads = 256;  // at most, in a launch without groups
};

class Planner {
 public:
  explicit Planner(passes::Program program);

  Specialisation specialise(const ik_backend_launch& launch, unsigned multiprocessors) const;
  ThreadProgram lower(const Specialisation& specialisation, bool is_volta) const;

  const ir::Function& kernel() const { return program_.kernel; }
  // Whether neighbouring items may loop for different times.
  bool loops_diverge() const { return loops_diverge_; }

 private:
  void study_lanes();
  void find_aligned_parameters(const ir::Function& spread, const std::vector<bool>& varying);
  bool all_multiples(const ik_backend_launch& launch, const std::vector<std::size_t>& parameters,
                     unsigned of) const;

  passes::Program program_;
  ir::ParameterLayout layout_;
  passes::FactFinder finder_;
  bool loops_diverge_ = false, gains_from_several_ = false;
  std::uint64_t widest_element_ = 1;
  std::vector<std::size_t> arrays_, numbers_;  // the parameters that addresses are made of
};

}  // namespace isokern::backends::cuda
