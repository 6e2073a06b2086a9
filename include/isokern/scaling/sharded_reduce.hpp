// Reductions of sharded arrays and expressions. Every rank gets the bits that the whole array would give.
#pragma once

#include "isokern/scaling/sharded_array.hpp"

namespace isokern {
namespace detail {

inline ik_transport transport_of(Network* network) {
  return {network,
          [](void* context, std::size_t, std::size_t to, const void* bytes, std::size_t size) {
            try {
              static_cast<Network*>(context)->send(to, bytes, size);
              return 0;
            } catch (...) {
              return 1;
            }
          },
          [](void* context, std::size_t from, std::size_t, void* bytes, std::size_t size) {
            try {
              static_cast<Network*>(context)->receive(from, bytes, size);
              return 0;
            } catch (...) {
              return 1;
            }
          }};
}

// `make_operator` gives an ik_operator, which lasts until this returns.
template <class T, class A, class MakeOperator>
T reduce_shards(const char* name, const A& x, MakeOperator make_operator, const T* initial,
                const ik_position& position) {
  static_assert(!is_storage_only<typename A::value_type>,
                "isokern: 16-bit floats are for storage; convert them with ik::map");
  const auto& partition = x.partition();
  const Team& team = x.team();
  const std::string doing =
      std::string("taking the ") + name + " of " + partition.template text<T>() + x.identity(position);
  std::vector<ik_shard> shards(team.size());
  std::size_t last = 0;
  for (std::size_t member = 0; member < team.size(); ++member) {
    shards[member].size = partition.shape_of(partition.rows_of(member)).size();
    if (shards[member].size != 0) last = member;
  }
  std::vector<ExpressionHandle> handles;
  ik_operator combine{};
  team.for_each_device(doing, position, [&](std::size_t i) {
    if (handles.empty()) combine = make_operator();
    handles.push_back(converted_handle<T>(x.own_elements(i), position));
    shards[team.rank() + i].elements = handles.back().get();
    shards[team.rank() + i].device = team.devices()[i].handle();
  });

  std::array<unsigned char, sizeof(T)> result{};
  const ik_transport transport = transport_of(team.network());
  team.agree(doing, position, [&] {
    check(ik_reduce_shards(shards.data(), shards.size(), &combine, initial, &transport, &position,
                           result.data()));
  });
  if (team.network() != nullptr) team.network()->broadcast(last, result.data(), result.size());
  return std::bit_cast<T>(result);
}

template <class T, class A>
T reduce_shards_by(const char* name, const char* operation, const A& x, const ik_position& position) {
  return reduce_shards<T>(
      name, x, [&] { return ik_operator{operation, nullptr}; }, static_cast<const T*>(nullptr), position);
}

template <class T, class A>
T sum_of_shards(const char* name, const A& x, const ik_position& position) {
  const T zero{};
  return reduce_shards<T>(
      name, x, [] { return ik_operator{"add", nullptr}; }, x.size() == 0 ? &zero : nullptr, position);
}

// The last steps run on a device too, since the host's compiler may fuse or reorder them.
template <class T, class Make>
T on_first_device(const Team& team, const ik_position& position, Make make) {
  std::optional<T> result;
  team.agree("finishing a reduction", position, [&] {
    const DeviceScope scope(team.devices()[0]);
    result = Array<T>(make(), position).read()[0];
  });
  return *result;
}

// `name` is that of the user's call, so that ranks in different calls all stop at the first step.
template <class T, class A>
T mean_of_shards(const char* name, const A& x, const ik_position& position) {
  const T total = sum_of_shards<T>(name, x, position);
  return on_first_device<T>(x.team(), position, [&] { return Array<T>{total} / static_cast<T>(x.size()); });
}

}  // namespace detail

template <Sharded A>
auto sum(const A& x, const ik_position& position = detail::here()) {
  return detail::sum_of_shards<detail::SumOf<typename A::value_type>>("sum", x, position);
}

template <Sharded A>
  requires Scalar<typename A::value_type>
auto minimum(const A& x, const ik_position& position = detail::here()) {
  using T = typename A::value_type;
  return detail::reduce_shards_by<T>("minimum", std::same_as<T, bool> ? "and" : "min", x, position);
}

template <Sharded A>
  requires Scalar<typename A::value_type>
auto maximum(const A& x, const ik_position& position = detail::here()) {
  using T = typename A::value_type;
  return detail::reduce_shards_by<T>("maximum", std::same_as<T, bool> ? "or" : "max", x, position);
}

template <Sharded A>
  requires Scalar<typename A::value_type>
auto mean(const A& x, const ik_position& position = detail::here()) {
  return detail::mean_of_shards<detail::MeanOf<typename A::value_type>>("mean", x, position);
}

// The steps are those of an ordinary array's.
template <Sharded A>
  requires Scalar<typename A::value_type>
auto variance(const A& x, const ik_position& position = detail::here()) {
  using T = detail::MeanOf<typename A::value_type>;
  const auto moments = [](const auto& element, const Value<T>& centre) {
    const Value<T> deviation = isokern::cast<T>(element) - centre;
    return Value<Vec2<T>>(deviation, deviation * deviation);
  };
  const auto sums =
      isokern::sum(isokern::map(moments, x, detail::mean_of_shards<T>("variance", x, position)), position);
  return detail::on_first_device<T>(x.team(), position, [&] {
    const Array<T> drift{sums.x};
    return isokern::abs(sums.y - drift * (drift / static_cast<T>(x.size()))) /
           static_cast<T>((std::max<std::size_t>)(x.size(), 1) - 1);
  });
}

template <Sharded A, class Initial = typename A::value_type, class Combine>
auto reduce(const A& x, const Initial& initial, Combine combine,
            const ik_position& position = detail::here()) {
  using T = std::common_type_t<typename A::value_type, Initial>;
  const auto first = static_cast<T>(initial);
  std::optional<detail::Combiner<T>> op;
  return detail::reduce_shards<T>(
      "reduction", x, [&] { return *op.emplace(combine, position).get(); }, &first, position);
}

}  // namespace isokern
