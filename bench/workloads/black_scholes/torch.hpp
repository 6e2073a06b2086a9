// The same formula under torch.compile, in a process of its own.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

namespace bench::black_scholes {

// Seconds a call, by the harness's method. Nothing if there is no PyTorch for CUDA, or its result is wrong.
inline std::optional<double> time_torch_compile(int items) {
  const std::string command = "python3 - " + std::to_string(items) + R"( 2>/dev/null <<'END'
import statistics, sys, time, torch

def cdf(d):
    t = 1 / (1 + 0.2316419 * d.abs())
    series = t * (0.319381530 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))))
    tail = 0.3989422804014327 * torch.exp(-0.5 * d * d) * series
    return torch.where(d > 0, 1 - tail, tail)

def price(spot, strike, years, rate=0.02, volatility=0.30):
    deviation = volatility * years.sqrt()
    d1 = ((spot / strike).log() + (rate + 0.5 * volatility * volatility) * years) / deviation
    n1, n2 = cdf(d1), cdf(d1 - deviation)
    discounted = strike * torch.exp(-rate * years)
    return spot * n1 - discounted * n2, discounted * (1 - n2) - spot * (1 - n1)

def batch(calls=50):
    start = time.perf_counter()
    for _ in range(calls):
        compiled(*market)
    torch.cuda.synchronize()
    return (time.perf_counter() - start) / calls

market = [torch.empty(int(sys.argv[1]), device="cuda").uniform_(*ends) for ends in [(20, 200), (20, 200), (1, 10)]]
compiled = torch.compile(price)
assert all((a - b).abs().max() < 1e-3 for a, b in zip(compiled(*market), price(*market)))
batch()
print(statistics.median(batch() for _ in range(9)))
END)";
  const std::shared_ptr<std::FILE> output(popen(command.c_str(), "r"),
                                          [](std::FILE* pipe) { return pipe != nullptr && pclose(pipe); });
  double seconds = 0;
  return output && std::fscanf(output.get(), "%lf", &seconds) == 1 ? std::optional(seconds) : std::nullopt;
}

}  // namespace bench::black_scholes
