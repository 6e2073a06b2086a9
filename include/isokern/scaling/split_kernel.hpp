#pragma once

#include <tuple>

#include "isokern/scaling/split_argument.hpp"

namespace isokern {

// Where a launch on ordinary arrays runs.
struct Split {
  std::vector<Device> devices;
  std::uint64_t device_bytes =
      0;  // the most that the arguments may take of each GPU's memory; 0 for no limit
};

template <class Signature>
class SplitKernel;

// An ordinary kernel that runs in pieces, cut along the grid's first axis. It sees the whole grid and whole
// arrays, so it gives the same bits. An access outside what a piece has is not made, and throws.
template <class... Parameters>
class SplitKernel<void(Parameters...)> {
 public:
  template <class Body>
    requires(!std::same_as<Body, SplitKernel> && !std::same_as<Body, Module>)
  SplitKernel(Body body, const KernelOptions& options = {}, const ik_position& position = detail::here())
      : SplitKernel(Kernel<void(Parameters...)>(body, options, position), options.name) {}

  // A kernel from a stored module. Throws unless it has this signature.
  SplitKernel(Module module, const std::string& name, const ik_position& position = detail::here())
      : SplitKernel(Kernel<void(Parameters...)>(std::move(module), name, position), name) {}

  // On ordinary arrays, which stay on the host and pass through each GPU in pieces. It waits, and gives the
  // number of rows that each device ran.
  template <class... Arguments>
  std::vector<std::uint64_t> launch_on(const Split& split, const Grid& grid, Arguments&&... arguments) const {
    static_assert(!(Sharded<decltype(detail::marked(arguments).array)> || ...),
                  "isokern: launch on the ik::Team of these sharded arrays");
    std::vector<ik_device*> devices(split.devices.size());
    std::ranges::transform(split.devices, devices.begin(), &Device::handle);
    const ik_split where{devices.data(), devices.size(), split.device_bytes};
    const auto held = hold(grid, detail::marked(arguments)...);
    detail::FlatArguments flat(flat_count);
    std::apply([&](const auto&... argument) { (argument.write(flat), ...); }, held);
    std::vector<std::uint64_t> shares(devices.size());
    const ik_status status = ik_launch_split(handle(), &where, &grid.grid(), flat.arguments.data(),
                                             flat.cuts.data(), flat_count, &grid.position(), shares.data());
    check_launch(status, grid, held, nullptr);
    return shares;
  }

  // On sharded arrays. Each member runs the rows that it has of the first one that matches the grid. The
  // team's type is deduced so that braces mean a Split.
  template <class... Arguments>
  void launch_on(const std::same_as<Team> auto& team, const Grid& grid, Arguments&&... arguments) const {
    run_on_team(team, grid, detail::marked(arguments)...);
  }

  // The same kernel, for launches that are not split.
  const Kernel<void(Parameters...)>& kernel() const { return kernel_; }
  ik_split_kernel* handle() const { return handle_.get(); }

 private:
  static constexpr std::size_t flat_count = (detail::Parameter<Parameters>::parts().size() + ... + 0);

  SplitKernel(Kernel<void(Parameters...)> kernel, std::string name)
      : kernel_(std::move(kernel)),
        name_(std::move(name)),
        code_(detail::fingerprint_of_code(kernel_.module().text())) {
    ik_split_kernel* made = nullptr;
    detail::check(ik_split_kernel_create(kernel_.module().handle(), name_.c_str(), &made));
    handle_ = {made, ik_split_kernel_release};
  }

  template <class... Given>
  static auto hold(const Grid& grid, const detail::Marked<Given>&... given) {
    static_assert(
        sizeof...(Given) == sizeof...(Parameters),
        "isokern: launch takes the grid's size, then one argument for each parameter of the kernel");
    return std::tuple{detail::SplitArgument<Parameters, Given>(given, grid.position())...};
  }

  std::string text_of_launch(const ik_grid& grid) const {
    std::string text = "launching kernel \"" + name_ + "\" on a grid of ";
    for (std::size_t axis = grid.rank; axis-- != 0;) {
      text += std::to_string(grid.size[axis]);
      if (grid.group[axis] != 0) text += " in groups of " + std::to_string(grid.group[axis]);
      if (axis != 0) text += " by ";
    }
    return text + " (code #" + std::to_string(code_) + ")";
  }

  // In the order by which errors number them.
  template <class Held>
  std::vector<detail::ArrayOutline> outline_arrays(const Held& held) const {
    std::vector<detail::ArrayOutline> arrays;
    std::size_t part = 0;
    const auto add = [&]<class P, class A>(const detail::SplitArgument<P, A>& argument) {
      for (const std::size_t end = part + detail::Parameter<P>::parts().size(); part < end; ++part) {
        if (ik_kernel_parameter(kernel_.handle(), part)->parameter.type == IK_PTR_GLOBAL)
          arrays.push_back(argument.outline());
      }
    };
    std::apply([&](const auto&... argument) { (add(argument), ...); }, held);
    return arrays;
  }

  template <class Held>
  void check_launch(ik_status status, const Grid& grid, const Held& held,
                    const std::vector<std::size_t>* followed) const {
    if (status != IK_ERROR_INDEX) return detail::check(status);
    const std::string error = ik_last_error();
    throw Error(status, error + detail::piece_advice(error, outline_arrays(held),
                                                     detail::GridRows(grid.grid()), followed));
  }

  // The bounds of the first sharded array whose rows match the grid's, or else of the first of all.
  static const std::vector<std::size_t>* bounds_to_follow(const std::vector<detail::ArrayOutline>& arrays,
                                                          const Grid& grid) {
    const std::vector<std::size_t>* first = nullptr;
    for (const detail::ArrayOutline& array : arrays) {
      if (array.bounds != nullptr && detail::GridRows(grid.grid()).match(array.rows)) return array.bounds;
      if (first == nullptr) first = array.bounds;
    }
    return first;
  }

  // The rows past the array's end go with its last row.
  static std::vector<std::size_t> cut_grid(const Team& team, const Grid& grid,
                                           const std::vector<std::size_t>* followed) {
    const auto [rows, group] = detail::GridRows(grid.grid());
    if (followed == nullptr || followed->back() == 0) return team.bounds(rows, group);
    const std::size_t step = followed->back() * group == rows ? group : 1;  // as for one total for each group
    std::vector<std::size_t> bounds = *followed;
    for (std::size_t& bound : bounds) {
      bound = bound == followed->back() ? rows : (std::min)(bound * step, rows);
      if (bound % group == 0) continue;
      detail::reject(grid.position(), "a shard starts within a group; make the arrays with {.multiple = " +
                                          std::to_string(group) + "}");
    }
    return bounds;
  }

  template <class... Given>
  void run_on_team(const Team& team, const Grid& grid, const detail::Marked<Given>&... given) const {
    const ik_position& position = grid.position();
    const std::string doing =
        (text_of_launch(grid.grid()) + ... + detail::SplitArgument<Parameters, Given>::text(given, position));
    std::optional<decltype(hold(grid, given...))> held;
    const auto for_each_argument = [&](auto visit) {
      std::apply([&](auto&... argument) { (visit(argument), ...); }, *held);
    };
    const std::vector<std::size_t>* followed = nullptr;
    std::vector<std::size_t> bounds;
    team.agree(doing, position, [&] {
      held.emplace(hold(grid, given...));
      std::size_t part = 0;
      for_each_argument([&]<class P, class A>(detail::SplitArgument<P, A>& argument) {
        argument.prepare(team, *ik_kernel_parameter(kernel_.handle(), part), position);
        part += detail::Parameter<P>::parts().size();
      });
      followed = bounds_to_follow(outline_arrays(*held), grid);
      bounds = cut_grid(team, grid, followed);
    });
    for_each_argument([](auto& argument) { argument.carry(); });
    team.for_each_device(doing, position, [&](std::size_t shard) {
      detail::FlatArguments flat(flat_count);
      for_each_argument([&](auto& argument) { argument.write_for(shard, flat); });
      const ik_range rows{bounds[team.rank() + shard], bounds[team.rank() + shard + 1]};
      const ik_status status = ik_launch_piece(handle(), nullptr, &grid.grid(), &rows, flat.arguments.data(),
                                               flat.windows.data(), flat_count, &position);
      check_launch(status, grid, *held, followed);
    });
  }

  Kernel<void(Parameters...)> kernel_;
  std::string name_;
  std::uint64_t code_;
  std::shared_ptr<ik_split_kernel> handle_;
};

template <class Body>
SplitKernel(Body) -> SplitKernel<typename detail::SignatureOf<Body>::type>;
template <class Body>
SplitKernel(Body, const KernelOptions&) -> SplitKernel<typename detail::SignatureOf<Body>::type>;
template <class Signature>
SplitKernel(SplitKernel<Signature>) -> SplitKernel<Signature>;

}  // namespace isokern
