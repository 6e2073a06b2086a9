#pragma once

#include "passes/divergence.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {

// Makes control flow the same for a set of lanes: a vector's, or all the items of a group. Where they part,
// both ways run, each with a mask of the lanes that are active. A subclass says what a mask means.
class Masker {
 public:
  Masker(const Masker&) = delete;
  Masker& operator=(const Masker&) = delete;
  virtual ~Masker() = default;

  void run();

 protected:
  Masker(Function& kernel, Divergence facts);

  virtual ValueId initial_mask() = 0;
  // Whether any lane is on, as a uniform value.
  virtual ValueId any(ValueId mask) = 0;
  // Whether an arm may as well run with every lane off.
  virtual bool is_cheap(const Region& arm) const = 0;
  // Whether the rest of the kernel may, once every lane has jumped further out.
  virtual bool can_go_on_without_lanes() const { return false; }
  // Writes the instruction under the mask, or returns false for a construct or jump that is to be made
  // uniform.
  virtual bool take(Instruction& instruction) = 0;

  ValueId active() { return out_.read(active_, Type::boolean); }
  // Values that this pass makes replace the results of masked constructs, and so vary.
  bool varies(ValueId value) const { return value >= facts_.varying.size() || facts_.varying[value]; }

  Function& kernel_;
  Writer out_;

 private:
  // The lanes waiting at a masked target, and their values. All are variables.
  struct Waiting {
    std::uint64_t lanes = 0;
    std::vector<std::uint64_t> values;
    unsigned loop_depth = 0;
    bool has_arrivals = false;
  };

  void lower(Region& region);
  void lower_forward(Instruction& construct);
  void lower_both_arms(Instruction& branch);
  void lower_loop(Instruction& loop);
  void lower_masked_jump(const Instruction& jump);
  template <class Lower>
  void with_exit(Instruction& construct, Lower&& lower_construct);
  template <class Fill>
  Region resuming_at(Label label, Fill&& fill);
  Region leaving(Label label);
  void begin_waiting(Waiting& waiting, const Values& received);
  Values end_waiting(const JumpTarget& target, const Waiting& waiting, const Values& received,
                     ValueId entered);

  Divergence facts_;
  std::vector<Waiting> exits_, repeats_;
  std::uint64_t active_ = 0;
  Label resume_ = function_label;
  unsigned loop_depth_ = 0;
};

}  // namespace isokern::passes
