// a = b + scale * c: all memory traffic.
#pragma once

namespace bench::triad {

struct Job {
  float* a;
  const float *b, *c;
  float scale;
  int items;
};

// The rate of a plain copy is the most that memory gives.
struct CopyJob {
  float* to;
  const float* from;
  int items;
};

}  // namespace bench::triad
