// Asks the analyses that the back ends rely on, before math is expanded and before any code is copied.
#include "passes/remarks.hpp"

#include <set>

#include "passes/divergence.hpp"
#include "passes/writer.hpp"
#include "platform/text.hpp"

namespace isokern::passes {
namespace {

class Remarker {
 public:
  explicit Remarker(Program program) : program_(std::move(program)), kernel_(program_.kernel) {}

  std::string run() {
    if (const Instruction* lock = find_spin_lock(kernel_))
      add(*lock,
          "waits here for a lock that it releases after the loop, so all of it is left scalar on the CPU");
    if (const Instruction* walk = find_walk_along_runs(kernel_)) {
      add(*walk,
          "reads a run of its own for each item, which is faster with all of it left scalar on the CPU");
    }
    has_even_rounds_ = strides_over_grid(kernel_);
    Writer out(kernel_);
    out.rewrite([](Instruction& place) {
      if (place.op == Op::local_index) place.op = Op::index;
      return false;
    });
    spread_over_lanes(kernel_, {warp_size, 1});
    simplify(kernel_);
    find_vector_accesses(kernel_, warp_size, UINT32_MAX);
    visit(kernel_.body, Divergence(kernel_, gives_each_item_its_own));

    std::string text;
    for (const auto& [file, line, remark] : remarks_)
      text += format("$ $\n", program_.module.where(kernel_, {file, line}), remark);
    return text;
  }

 private:
  void add(const Instruction& at, std::string remark) {
    remarks_.emplace(at.position.file, at.position.line, std::move(remark));
  }

  void visit(const Region& region, const Divergence& facts) {
    for (const Instruction& instruction : region) {
      const Op op = instruction.op;
      const bool varies = !instruction.results.empty() && facts.varying[instruction.result()];
      if (is_access(op)) visit_access(instruction, facts);
      if (is_atomic(op) && op > Op::atomic_store)
        add(instruction, "has an atomic, which is left a scalar loop on the CPU");
      if ((op == Op::div || op == Op::rem) && varies && is_integer(kernel_.type(instruction.result())) &&
          size_of(kernel_.type(instruction.result())) == 8) {
        add(instruction,
            "divides 64-bit integers, which is left a scalar loop on the CPU unless the launch shows that "
            "they are small");
      }
      if (op == Op::loop && !std::exchange(has_even_rounds_, false) && facts.exits[instruction.label].masked)
        add(instruction,
            "has a loop that items leave at different times, so each vector or warp waits for its last");
      for (const Region& inner : instruction.regions) {
        visit(inner, facts);
        // The other arm is the same access at a row's edge.
        if (op == Op::if_ && guards_vector_access(instruction)) break;
      }
    }
  }

  static bool guards_vector_access(const Instruction& branch) {
    const Op first = branch.regions[0][0].op;
    return (first == Op::vector_load || first == Op::vector_store) &&
           (branch.regions[1][0].op == Op::load || branch.regions[1][0].op == Op::store);
  }

  void visit_access(const Instruction& access, const Divergence& facts) {
    const char* verb = is_load(access.op) ? "reads" : "writes";
    if (facts.varying[access.operands[0]]) {
      add(access, format("$ elements that may be scattered: a $ on the CPU, and not merged on a GPU unless "
                         "they are close",
                         verb, is_load(access.op) ? "gather" : "scatter"));
    } else if (access.immediates[1] > widest_cheap_gap) {
      add(access,
          format("$ elements that are $ apart in neighbouring items, so their accesses are not merged", verb,
                 access.immediates[1] + 1));
    }
  }

  Program program_;
  Function& kernel_;
  bool has_even_rounds_ = false;  // the next loop, which strides over the grid
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::string>> remarks_;
};

}  // namespace

std::string remarks(Program program) { return Remarker(std::move(program)).run(); }

}  // namespace isokern::passes
