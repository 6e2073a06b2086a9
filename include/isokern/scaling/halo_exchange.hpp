#pragma once

#include "isokern/scaling/sharded_array.hpp"

namespace isokern::detail {

// Brings each shard the rows next to its own, from however many shards have them. Only the first and last
// steps use a device, so a failure leaves no message unsent.
template <class T, std::size_t Rank>
class HaloExchange {
 public:
  HaloExchange(const ShardedArray<T, Rank>& array, std::size_t halo) : array_(array), halo_(halo) {}

  void take_edges() {
    const Partition<Rank>& partition = array_.partition();
    const auto plan = [&](std::size_t from, std::size_t to) {
      const ik_range has = partition.rows_of(from), wants = array_.rows_with_halo(to, halo_),
                     both{(std::max)(has.first, wants.first), (std::min)(has.last, wants.last)};
      if (from == to || both.first >= both.last) return;
      // A clone is made on the device, so that only the edge leaves it.
      Array<T, Rank> rows = partition.is_own(from) ? array_.rows(from - first_own(), both).clone()
                                                   : Array<T, Rank>::unspecified(partition.shape_of(both));
      edges_.push_back({from, to, both, std::move(rows), std::nullopt});
    };
    for (std::size_t own = first_own(); halo_ != 0 && partition.is_own(own); ++own) {
      for (std::size_t other = 0; other < array_.team().size(); ++other) {
        plan(own, other);
        if (!partition.is_own(other)) plan(other, own);
      }
    }
    for (Edge& edge : edges_) edge.on_host.emplace(edge.elements.write());
  }

  void carry() {
    Network* const network = array_.team().network();
    for (const Edge& edge : edges_) {
      if (!array_.partition().is_own(edge.to))
        network->send(edge.to, edge.on_host->data(), array_.bytes_in(edge.rows));
    }
    for (Edge& edge : edges_) {
      if (!array_.partition().is_own(edge.from))
        network->receive(edge.from, edge.on_host->data(), array_.bytes_in(edge.rows));
      edge.on_host.reset();
    }
  }

  // For the i-th of this process's shards, with its device as the default.
  void fill_halo(std::size_t i) const {
    for (const Edge& edge : edges_) {
      if (edge.to == first_own() + i) array_.rows(i, edge.rows).assign(edge.elements);
    }
  }

 private:
  struct Edge {
    std::size_t from, to;
    ik_range rows;
    Array<T, Rank> elements;
    std::optional<Guard<T, Rank>> on_host;
  };

  std::size_t first_own() const { return array_.team().rank(); }

  const ShardedArray<T, Rank>& array_;
  std::size_t halo_;
  std::vector<Edge> edges_;
};

}  // namespace isokern::detail
