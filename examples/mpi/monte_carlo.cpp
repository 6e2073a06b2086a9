// monte_carlo [PATHS] prints the price of an option, with the same digits on any ranks and devices.
#include "asian_call.hpp"
#include "program.hpp"

int main(int argc, char** argv) {
  return run_on_all_ranks(argc, argv, [](const ik::Team& ranks, const std::vector<std::string>& arguments) {
    if (arguments.size() > 1) throw std::runtime_error("the only argument is the number of paths");
    const std::int64_t paths = arguments.empty() ? 1'000'000 : positive_number(arguments[0]);

    // A faster device gets more paths.
    const ik::Team team =
        ranks.balanced(paths / 8, [](std::size_t n) { ik::sum(ik::map(asian_call, ik::iota(n))); });
    const double price = ik::mean(ik::map(asian_call, ik::iota(team, paths)));
    if (team.rank() == 0) std::printf("%.17g\n", price);
  });
}
