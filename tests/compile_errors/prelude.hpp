// What every case starts with. It is precompiled, which makes each case several times quicker.
#include <string>
#include <vector>

#include "isokern/isokern.hpp"

namespace ik = isokern;
using ik::Value;
using ik::View;

struct Point {
  float x, y;
};
ISOKERN_STRUCT(Point, x, y);

struct Undeclared {
  int member;
};

template <class... Parameters>
const ik::Kernel<void(Parameters...)>& kernel_of();

extern ik::Array<float> floats;
extern const ik::Array<float> constant_floats;
extern ik::Array<float, 2> image;
