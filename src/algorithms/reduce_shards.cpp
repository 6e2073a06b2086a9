// ik_reduce_shards makes the passes of `reduce`, over tiles that may lie across shards. Such a tile's total
// is made by the shard that has its end, and only a few of its numbers travel: since each column is folded
// from the top, the rows so far can be folded into one, and what remains is a shorter tile with the same
// total.
#include <algorithm>
#include <cstring>
#include <map>
#include <span>

#include "algorithms/algorithms.hpp"
#include "algorithms/api.hpp"
#include "isokern/c/scaling.h"

namespace isokern::algorithms {
namespace {

using Bytes = std::vector<char>;

// Which shard has which elements in one pass, and so who sends what to whom. Each process works out the same.
class ShardPlan {
 public:
  static constexpr std::uint64_t tile_size = ReductionTile::size, row_size = ReductionTile::columns;

  explicit ShardPlan(std::vector<std::uint64_t> bounds) : bounds_(std::move(bounds)) {}

  std::uint64_t length() const { return bounds_.back(); }
  ik_range all_of(std::size_t shard) const { return {bounds_[shard], bounds_[shard + 1]}; }

  // A shard's elements are a head, in a tile that an earlier shard starts, then whole tiles, then a tail.
  ik_range head(std::size_t shard) const {
    const auto [first, last] = all_of(shard);
    return {first, std::min(ir::round_up(first, tile_size), last)};
  }
  ik_range whole_tiles(std::size_t shard) const {
    const std::uint64_t first = head(shard).last, last = all_of(shard).last;
    return {first, last == length() ? last : std::max(first, last / tile_size * tile_size)};
  }
  ik_range tail(std::size_t shard) const { return {whole_tiles(shard).last, all_of(shard).last}; }

  bool ends_tile(ik_range part) const { return part.last % tile_size == 0 || part.last == length(); }
  // A short part is passed on as it is, so the chain of folds has at most 16 links.
  bool gathers(ik_range part) const { return ends_tile(part) || part.last - part.first >= 2 * row_size; }
  std::uint64_t sent_count(ik_range part) const {
    return gathers(part) ? row_size + part.last % row_size : part.last - part.first;
  }

  std::size_t receiver(std::size_t shard) const {
    for (++shard;; ++shard) {
      if (head(shard).first != head(shard).last && gathers(head(shard))) return shard;
    }
  }

  // For a head that gathers: the shards that send to it, in order, and their parts of its tile.
  std::vector<std::pair<std::size_t, ik_range>> senders(std::size_t shard) const {
    const std::uint64_t start = bounds_[shard] / tile_size * tile_size;
    std::vector<std::pair<std::size_t, ik_range>> found;
    while (bounds_[shard] > start) {
      --shard;
      const ik_range part{std::max(bounds_[shard], start), bounds_[shard + 1]};
      if (part.first == part.last) continue;
      found.emplace_back(shard, part);
      if (gathers(part)) break;
    }
    std::ranges::reverse(found);
    return found;
  }

  ShardPlan of_totals() const {
    std::vector<std::uint64_t> totals;
    totals.reserve(bounds_.size());
    for (const std::uint64_t bound : bounds_)
      totals.push_back(bound == length() ? divide_up(bound, tile_size) : bound / tile_size);
    return ShardPlan(std::move(totals));
  }

 private:
  std::vector<std::uint64_t> bounds_;
};

class ShardReduction {
 public:
  ShardReduction(std::span<const ik_shard> shards, const ik_operator* combine, const ik_transport* transport)
      : shards_(shards), transport_(transport) {
    for (std::size_t i = 0; i < shards.size(); ++i) {
      if (shards[i].elements == nullptr) {
        not_null(not_null(transport, "the transport")->send, "the transport's `send`");
        not_null(transport->receive, "the transport's `receive`");
        continue;
      }
      const Expression& elements = shards[i].elements->value;
      if (elements.size() != shards[i].size)
        refuse("shard $ has $ elements, and its size is given as $", i, elements.size(), shards[i].size);
      if (!own_.empty() && elements.layout != layout_)
        refuse("the shards have elements of $ and of $", layout_.text(), elements.layout.text());
      layout_ = elements.layout;
      own_.push_back({i, not_null(shards[i].device, "a shard's device"), elements});
    }
    if (own_.empty()) refuse("this process has none of the shards");
    op_ = checked_operator(combine, own_[0].elements);
  }

  void run(const void* initial, void* result) {
    std::vector<std::uint64_t> bounds{0};
    for (const ik_shard& shard : shards_) {
      if (shard.size > INT64_MAX - bounds.back()) refuse("the shards have 2^63 elements or more");
      bounds.push_back(bounds.back() + shard.size);
    }
    ShardPlan plan(std::move(bounds));
    if (plan.length() == 0) {
      if (initial == nullptr) refuse("there is no result for no elements");
      std::memcpy(result, initial, layout_.size);
      return;
    }
    do {
      make_pass(plan);
      plan = plan.of_totals();
    } while (plan.length() > 1);

    for (Own& own : own_) {
      if (own.totals.empty()) continue;
      attempt(own, [&] {
        if (initial != nullptr) {
          const Expression first = Expression::of_value(layout_, initial);
          own.totals = read(reduce(own.elements, std::nullopt, op_, &first));
        }
        std::memcpy(result, own.totals.data(), layout_.size);
      });
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Own {
    std::size_t shard;
    ik_device* device;
    Expression elements;
    std::optional<TypedArray> tile_totals{};
    Bytes totals{};
  };

  // After a failure nothing more is computed, but the other processes still get the messages they wait for.
  template <class Work>
  void attempt(const Own& own, Work work) {
    if (failure_) return;
    ik_queue* const previous = runtime::chosen_queue;
    try {
      runtime::chosen_queue = &runtime::working(own.device).queues->default_queue();
      work();
    } catch (...) {
      failure_ = std::current_exception();
    }
    runtime::chosen_queue = previous;
  }

  void make_pass(const ShardPlan& plan) {
    for (Own& own : own_) {
      own.totals.clear();
      own.tile_totals.reset();
      finish_part(plan, own, plan.tail(own.shard));
    }
    // A GPU works on while the CPU does its share.
    for (const bool on_host : {false, true}) {
      for (Own& own : own_) {
        const ik_range tiles = plan.whole_tiles(own.shard);
        if (tiles.first == tiles.last || (own.device->info.memory_bytes == 0) != on_host) continue;
        attempt(own, [&] {
          own.tile_totals = reduce_tiles(own.elements, tiles.first - plan.all_of(own.shard).first,
                                         tiles.last - tiles.first, op_);
        });
      }
    }
    for (Own& own : own_) finish_part(plan, own, plan.head(own.shard));
    for (Own& own : own_) {
      attempt(own, [&] {
        if (own.tile_totals) append(own.totals, read(*own.tile_totals));
        own.elements = Expression::borrowing(array_of(own.totals));
      });
    }
  }

  // For a head or a tail.
  void finish_part(const ShardPlan& plan, Own& own, ik_range part) {
    if (part.first == part.last) return;
    Bytes tile;
    if (plan.gathers(part) && part.first % ShardPlan::tile_size != 0) {
      for (const auto& [sender, sent] : plan.senders(own.shard))
        append(tile, receive(sender, own.shard, plan.sent_count(sent) * layout_.size));
    }
    attempt(own, [&] {
      const Expression places = apply("add", Type::i64,
                                      {Expression::of_indices(Extents::line(part.last - part.first)),
                                       Expression::of_number(part.first - plan.all_of(own.shard).first)});
      append(tile, read(evaluate(own.elements.at(places))));
      if (plan.ends_tile(part)) {
        own.totals = read(reduce(Expression::borrowing(array_of(tile)), std::nullopt, op_));
      } else if (plan.gathers(part)) {
        tile = with_rows_folded(tile);
      }
    });
    if (plan.ends_tile(part)) return;
    tile.resize(plan.sent_count(part) * layout_.size);
    send(own.shard, plan.receiver(own.shard), std::move(tile));
  }

  // A reduction along an axis of at most 32 also folds from the top.
  Bytes with_rows_folded(std::span<const char> tile) const {
    const std::uint64_t row_bytes = ShardPlan::row_size * layout_.size, rows = tile.size() / row_bytes;
    const Expression whole_rows =
        Expression::borrowing(array_of(tile.first(rows * row_bytes)), {2, {1, rows, ShardPlan::row_size}});
    Bytes folded = read(reduce(whole_rows, 1, op_));
    append(folded, tile.subspan(rows * row_bytes));
    return folded;
  }

  void send(std::size_t from, std::size_t to, Bytes bytes) {
    if (shards_[to].elements != nullptr) {
      mail_[from] = std::move(bytes);
    } else if (transport_->send(transport_->context, from, to, bytes.data(), bytes.size()) != 0) {
      throw Failure(IK_ERROR_DEVICE, format("cannot send from shard $ to shard $", from, to));
    }
  }

  Bytes receive(std::size_t from, std::size_t to, std::size_t size) {
    if (shards_[from].elements != nullptr) return std::move(mail_.at(from));
    Bytes bytes(size);
    if (transport_->receive(transport_->context, from, to, bytes.data(), size) != 0)
      throw Failure(IK_ERROR_DEVICE, format("shard $ cannot receive from shard $", to, from));
    return bytes;
  }

  static void append(Bytes& bytes, std::span<const char> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
  }

  static Bytes read(const TypedArray& typed) {
    runtime::Storage& storage = *typed.array.storage;
    const std::lock_guard lock(storage.mutex);
    const auto* first = static_cast<const char*>(runtime::host_pointer(
        storage.make_valid(runtime::MemorySpace::host(), {"a reduction of shards"}) + typed.array.offset));
    return {first, first + typed.array.size};
  }

  TypedArray array_of(std::span<const char> bytes) const {
    TypedArray typed = TypedArray::unspecified(layout_, bytes.size() / layout_.size);
    if (bytes.empty()) return typed;
    const std::uint64_t address = typed.array.storage->make_valid(runtime::MemorySpace::host(), {}, true);
    std::memcpy(runtime::host_pointer(address), bytes.data(), bytes.size());
    return typed;
  }

  std::span<const ik_shard> shards_;
  const ik_transport* transport_;
  std::vector<Own> own_;
  Layout layout_;
  Operator op_;
  std::map<std::size_t, Bytes> mail_;  // between this process's shards; each sends once in a pass
  std::exception_ptr failure_;
};

}  // namespace
}  // namespace isokern::algorithms

ik_status ik_reduce_shards(const ik_shard* shards, size_t shard_count, const ik_operator* combine,
                           const void* initial, const ik_transport* transport, const ik_position* position,
                           void* result) {
  using isokern::not_null;
  return isokern::algorithms::at_position(position, [&] {
    isokern::algorithms::ShardReduction({not_null(shards, "the list of shards"), shard_count}, combine,
                                        transport)
        .run(initial, not_null(result, "the result"));
  });
}
