// Draws a spiral of the Mandelbrot set on the default device. Usage: mandelbrot [FILE.png]
#include <stb_image_write.h>

#include <cstdint>
#include <cstdio>
#include <isokern/isokern.hpp>

namespace ik = isokern;
using Float = ik::Value<float>;

constexpr int width = 1600, height = 1000, max_steps = 1000;
constexpr float centre_x = -0.7469f, centre_y = 0.1148f, pixel_size = 0.0065f / width;

// How long z = z * z + c takes to escape, with a fraction that hides the bands. 0 if it never does.
Float escape_time(Float cx, Float cy) {
  Float x = 0, y = 0, time = 0;
  for (auto step : ik::range(max_steps)) {
    Float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
    time = step + 1;
    if (ik::break_if(x * x + y * y > 256)) break;
  }
  Float fraction = ik::log(ik::log(x * x + y * y)) / ik::log(2.0f);
  return ik::select(time < max_steps, time - fraction, 0);
}

// Each channel is a wave, a little out of phase with the last: blue, white, gold, black.
Float shade(Float time, int channel) {
  Float wave = ik::cos(4.2f * ik::log(time) + 0.55f * static_cast<float>(channel));
  return ik::select(time > 0, 0.5f - 0.5f * wave, 0);
}

void draw(ik::View<std::uint8_t, 3> image) {
  auto [row, column] = ik::index<2>();
  Float colour[3];
  // Four samples a pixel. Plain C++ loops are unrolled.
  for (float dy : {0.25f, 0.75f}) {
    for (float dx : {0.25f, 0.75f}) {
      Float time = escape_time(centre_x + (column - width / 2 + dx) * pixel_size,
                               centre_y - (row - height / 2 + dy) * pixel_size);
      for (int channel : {0, 1, 2}) colour[channel] += shade(time, channel) / 4;
    }
  }
  for (int channel : {0, 1, 2}) image(row, column, channel) = ik::cast<std::uint8_t>(256 * colour[channel]);
}

int main(int argc, char** argv) try {
  const std::string path = argc > 1 ? argv[1] : "mandelbrot.png";

  ik::Array<std::uint8_t, 3> image({height, width, 3});
  const ik::Kernel kernel = draw;
  kernel.launch({height, width}, image);

  const auto pixels = image.read();
  if (stbi_write_png(path.c_str(), width, height, 3, pixels.data(), 3 * width) == 0) {
    throw std::runtime_error("cannot write " + path);
  }
  std::printf("Drew %s on %s.\n", path.c_str(), ik::default_device().name().c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "mandelbrot: %s\n", error.what());
  return 1;
}
