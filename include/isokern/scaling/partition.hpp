#pragma once

#include "isokern/c/scaling.h"
#include "isokern/expression.hpp"
#include "isokern/scaling/team.hpp"

namespace isokern::detail {

// Which member of a team has which rows of a shape.
template <std::size_t Rank>
struct Partition {
  ik_range rows_of(std::size_t member) const { return {bounds[member], bounds[member + 1]}; }
  // The i-th of this process's shards.
  ik_range own_rows(std::size_t i) const { return rows_of(team.rank() + i); }
  bool is_own(std::size_t member) const { return member - team.rank() < team.devices().size(); }

  Shape<Rank> shape_of(ik_range rows) const {
    Shape<Rank> part = shape;
    part[0] = rows.last - rows.first;
    return part;
  }
  std::size_t row_size() const { return shape_of({0, 1}).size(); }

  // For the ranks to compare. The hash tells apart those of other weights.
  template <class T>
  std::string text() const {
    std::uint32_t hash = 0;
    for (const std::size_t bound : bounds)
      hash = (hash + static_cast<std::uint32_t>(bound % 4294967291U)) * 40503U;
    const char* kind = std::is_floating_point_v<T> ? "floats"
                       : std::is_integral_v<T>     ? "integers"
                                                   : "structs";
    return as_text(shape) + " " + kind + " of " + std::to_string(sizeof(T)) + " bytes, in shards #" +
           std::to_string(hash);
  }

  void require_same(const Partition& other, const ik_position& position) const {
    if (shape != other.shape)
      reject(position, "the shapes " + as_text(shape) + " and " + as_text(other.shape) + " do not match");
    if (!team.has_members_of(other.team) || bounds != other.bounds)
      reject(position, "the operands are sharded in different ways; give them one team and one `multiple`");
  }

  Team team;
  Shape<Rank> shape;
  std::vector<std::size_t> bounds;
};

}  // namespace isokern::detail
