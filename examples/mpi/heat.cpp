// heat [PICTURE.ppm [SIZE [STEPS]]] lets heat spread through a square plate with insulated edges. It prints
// the mean temperature, and both that and the picture are the same on any ranks and devices.
#include <fstream>

#include "program.hpp"

namespace {

using Float = ik::Value<float>;

// A hot ring with a bar through it.
void light(ik::View<float, 2> plate) {
  const auto [row, column] = ik::index<2>();
  const Float size = ik::cast<float>(plate.extent(0));
  const Float x = ik::cast<float>(column) / size - 0.5f, y = ik::cast<float>(row) / size - 0.5f;
  const auto is_hot = ik::abs(ik::hypot(x, y) - 0.3f) < 0.05f || ik::abs(x + y) < 0.04f;
  plate(row, column) = ik::select(is_hot, 1.0f, 0.0f);
}

// An ordinary kernel: its indices and extents are those of the whole plate.
void conduct(ik::View<const float, 2> now, ik::View<float, 2> next) {
  const auto [row, column] = ik::index<2>();
  const Float around = now(ik::max(row - 1, 0), column) + now(ik::min(row + 1, now.extent(0) - 1), column) +
                       now(row, ik::max(column - 1, 0)) + now(row, ik::min(column + 1, now.extent(1) - 1));
  next(row, column) = 0.2f * (now(row, column) + around);
}

// Black, through red and yellow, to white.
void write_picture(const std::string& path, const ik::Array<float, 2>& plate) {
  std::ofstream file(path, std::ios::binary);
  file << "P6\n" << plate.extent(1) << ' ' << plate.extent(0) << "\n255\n";
  for (const float heat : plate.read()) {
    for (const float start : {0.0f, 1.0f, 2.0f})
      file.put(static_cast<char>(static_cast<int>(255 * std::clamp(3 * heat - start, 0.0f, 1.0f))));
  }
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

void simulate(const ik::Team& team, const std::vector<std::string>& arguments) {
  if (arguments.size() > 3) throw std::runtime_error("the arguments are the picture, the size and the steps");
  const std::string path = arguments.empty() ? "heat.ppm" : arguments[0];
  const std::int64_t size = arguments.size() > 1 ? positive_number(arguments[1]) : 512,
                     steps = arguments.size() > 2 ? positive_number(arguments[2]) : 1000;

  ik::ShardedArray<float, 2> now(team, {size, size}, {.halo = 1}), next(team, {size, size}, {.halo = 1});
  const ik::SplitKernel start = light;
  const ik::SplitKernel step = conduct;
  start.launch_on(team, now.shape(), now);
  for (std::int64_t i = 0; i < steps; ++i) {
    step.launch_on(team, now.shape(), ik::with_halo(now, 1), next);
    std::swap(now, next);
  }

  const float mean = ik::mean(now);
  const ik::Array<float, 2> plate = now.gather();
  team.together([&] {
    if (team.rank() != 0) return;
    write_picture(path, plate);
    std::printf("The mean temperature is %.9g.\n", mean);
  });
}

}  // namespace

int main(int argc, char** argv) { return run_on_all_ranks(argc, argv, simulate); }
