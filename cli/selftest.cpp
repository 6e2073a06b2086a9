// A short suite for a device that is in front of the user. The host's own arithmetic is the judge.
#include <bit>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "commands.hpp"
#include "isokern/isokern.hpp"

namespace isokern::cli {
namespace {

constexpr int items = 4096, group = 128;

// Every kind of bit pattern, then numbers of everyday size, and pairs of the edges.
template <class T>
std::array<std::vector<T>, 2> inputs() {
  using Limits = std::numeric_limits<T>;
  const std::array edges{T{0},
                         static_cast<T>(-T{0}),
                         T{1},
                         static_cast<T>(-1),
                         Limits::min(),
                         Limits::max(),
                         Limits::lowest(),
                         Limits::denorm_min(),
                         Limits::infinity(),
                         Limits::quiet_NaN()};
  std::array<std::vector<T>, 2> columns;
  std::uint64_t state = 1;
  for (std::size_t i = 0; i < items; ++i) {
    for (std::size_t column = 0; column < 2; ++column) {
      state = state * 6364136223846793005 + 1442695040888963407;
      T number = std::bit_cast<std::array<T, 8 / sizeof(T)>>(state).back();
      if (std::is_floating_point_v<T> && i % 2 == 1)
        number = static_cast<T>(static_cast<double>(static_cast<std::int32_t>(state >> 32)) * 0x1p-27);
      if (i < edges.size() * edges.size()) number = edges[column == 0 ? i % edges.size() : i / edges.size()];
      columns[column].push_back(number);
    }
  }
  return columns;
}

template <class T>
void expect(const Array<T>& got, const std::vector<T>& expected) {
  const auto host = got.read();
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const bool are_nans =
        std::isnan(static_cast<double>(host[i])) && std::isnan(static_cast<double>(expected[i]));
    using Bytes = std::array<char, sizeof(T)>;
    if (are_nans || std::bit_cast<Bytes>(host[i]) == std::bit_cast<Bytes>(expected[i])) continue;
    std::ostringstream text;
    text << std::setprecision(std::numeric_limits<T>::max_digits10) << "result " << i << " is " << host[i]
         << ", not " << expected[i];
    throw std::runtime_error(text.str());
  }
}

// The function gives an array of results, for plain numbers and for traced ones.
template <class T, class Function>
void agrees_with_host(Function function) {
  const auto [first, second] = inputs<T>();
  std::vector<T> expected;
  for (std::size_t i = 0; i < items; ++i) {
    for (const T result : function(first[i], second[i])) expected.push_back(result);
  }
  const Kernel kernel = [&](View<const T> a, View<const T> b, View<T> out) {
    const auto i = index();
    const auto results = function(Value<T>(a[i]), Value<T>(b[i]));
    for (int k = 0; k < std::ssize(results); ++k) out[i * std::ssize(results) + k] = results[k];
  };
  Array<T> out(expected.size());
  kernel.launch(items, Array<T>(first), Array<T>(second), out);
  expect(out, expected);
}

template <class T>
void arithmetic() {
  agrees_with_host<T>([]<class F>(F a, F b) {
    return std::array<F, 8>{a + b,
                            a * b,
                            a / b,
                            a * b - a,
                            isokern::fma(a, b, a),
                            isokern::sqrt(a),
                            isokern::rint(a),
                            isokern::min(a, b)};
  });
}

template <class T>
void math() {
  agrees_with_host<T>([]<class F>(F a, F b) {
    return std::array<F, 5>{isokern::exp(a), isokern::log(a), isokern::sin(a), isokern::pow(a, b),
                            isokern::erfc(a)};
  });
}

void integers() {
  agrees_with_host<std::uint64_t>([]<class U>(U a, U b) {
    const U one = std::uint64_t{1}, count = b & std::uint64_t{63};
    return std::array<U, 6>{a * b,      a / (b | one), a % (b | one),
                            a >> count, a << count,    a / std::uint64_t{7}};
  });
}

void branches() {
  const Kernel kernel = [](View<int> out) {
    Value<int> rest = cast<int>(index()) + 1, steps = 0;
    loop_while([&] { return rest != 1; },
               [&] {
                 when(rest % 2 == 0, [&] { rest /= 2; }).otherwise([&] { rest = 3 * rest + 1; });
                 steps += 1;
               });
    out[index()] = steps;
  };
  std::vector<int> expected(items);
  for (int i = 0; i < items; ++i) {
    for (int rest = i + 1; rest != 1; rest = rest % 2 == 0 ? rest / 2 : 3 * rest + 1) ++expected[i];
  }
  Array<int> out(items);
  kernel.launch(items, out);
  expect(out, expected);
}

void groups() {
  const Kernel kernel = [](View<int> out) {
    auto tile = shared<int, group>();
    tile[local_index()] = cast<int>(index());
    barrier();
    out[index()] = shuffle_xor(Value<int>(tile[group - 1 - local_index()]), 5);
  };
  std::vector<int> expected(items);
  for (int i = 0; i < items; ++i) expected[i] = i ^ (group - 1) ^ 5;
  Array<int> out(items);
  kernel.launch(Grid(items).in_groups_of(group), out);
  expect(out, expected);
}

void atomics() {
  const Kernel kernel = [](View<int> counts) { atomic_add(counts[index() % 4], 3); };
  Array<int> counts(4);
  kernel.launch(items, counts);
  expect(counts, std::vector(4, 3 * items / 4));
}

// The order of a sum is fixed, but only the interpreter can say what it gives.
void sums() {
  const auto run = [] {
    const Array<float> draws = random_array(100'003, Normal<float>{}, {.seed = 7});
    std::vector<float> results = inclusive_scan(draws).to_vector();
    results.push_back(sum(draws));
    return results;
  };
  const Array<float> got(run());
  const DeviceScope scope{Device("interp")};
  expect(got, run());
}

struct Trial {
  const char* name;
  void (*run)();
};
constexpr std::array<Trial, 9> trials{{{"f32 arithmetic", arithmetic<float>},
                                       {"f64 arithmetic", arithmetic<double>},
                                       {"f32 math", math<float>},
                                       {"f64 math", math<double>},
                                       {"integers", integers},
                                       {"branches and loops", branches},
                                       {"shared memory and warps", groups},
                                       {"atomics", atomics},
                                       {"random numbers and sums", sums}}};

// False if it claims the promise and breaks it.
bool test_device(const Device& device) {
  std::cout << device.name() << ": " << device.description() << '\n' << std::flush;
  const DeviceScope scope(device);
  std::size_t failed = 0;
  for (const Trial& trial : trials) {
    std::string verdict = "ok";
    try {
      trial.run();
    } catch (const std::exception& error) {
      verdict = std::string("FAILED: ") + error.what();
      ++failed;
    }
    std::cout << "  " << std::left << std::setw(26) << trial.name << verdict << '\n' << std::flush;
  }
  std::cout << device.name()
            << (!device.same_bits() ? " does not claim the same-bits promise\n"
                : failed == 0       ? " keeps the same-bits promise\n"
                                    : " BREAKS the same-bits promise\n");
  return failed == 0 || !device.same_bits();
}

}  // namespace

void selftest(const std::vector<std::string>& names) {
  std::vector<Device> chosen(names.begin(), names.end());
  if (names.empty()) chosen = devices();
  const auto kept = std::ranges::count_if(chosen, test_device);
  if (kept != std::ssize(chosen)) throw std::runtime_error("a device breaks the same-bits promise");
}

}  // namespace isokern::cli
