#pragma once

#include <map>

#include "algorithms/graph.hpp"
#include "algorithms/launch.hpp"

namespace isokern::algorithms {

// An expression as a list of steps, for any kernel to compute at any element. It keeps nothing of the graph.
class Formula {
 public:
  using Coordinates = std::array<Index, 3>;

  explicit Formula(const Expression& expression);

  // Whether some array is stretched along some axes and not others.
  bool needs_coordinates() const { return contexts_[0].needs_coordinates; }
  // Whether it may be written out many times.
  bool is_small() const;
  bool may_trap() const;

  // Says that the kernel will replace each element of the target after reading that same one. Such reads then
  // need no snapshot, and so cause no copy.
  void allow_update_of(const TypedArray& target);

  // Adds its arguments. Call this before tracing.
  void bind(Launch& launch);
  // Without coordinates, it divides to find those that it needs.
  Tuple operator()(const Index& place, const Coordinates* coordinates = nullptr) const;

 private:
  // Where a part of the graph is computed: at the kernel's element, or at a gather's index.
  struct Context {
    Extents shape;
    std::size_t index_step = 0;
    bool needs_coordinates = false;
    Launch::IndexArgument last{}, height{}, width{};
  };
  struct Source {
    std::shared_ptr<runtime::Snapshot> snapshot;
    ik_array array{};  // once there is no snapshot
  };
  struct Step {
    Action action;
    std::vector<std::size_t> operands{};
    std::size_t context = 0, source = 0;
    unsigned followed_axes = 0;  // a bit for each along which its own place moves
    Launch::NumberArgument number{};
    Launch::ArrayArgument array{};
  };

  static unsigned all_axes(const Extents& shape) { return 7U << (3 - shape.rank) & 7U; }
  std::size_t add(const Node& node, std::size_t context);
  std::size_t add_context(const Extents& shape, std::size_t index_step);
  Index place_for(const Step& step, const Index& place, const Coordinates* coordinates) const;

  std::vector<Context> contexts_;
  std::vector<Source> sources_;
  std::vector<Step> steps_;
  std::vector<std::size_t> results_;
  std::map<std::pair<const Node*, std::size_t>, std::size_t> added_;
};

}  // namespace isokern::algorithms
