// The programs as g++ compiles them. judge.sh writes programs.inc.
#define __device__
#include "prelude.cuh"

static Program programs[1000];
Program reference(int number) { return programs[number]; }

#define BEGIN_PROGRAM(n) \
  namespace program##n { \
    constexpr int number = n;
#define END_PROGRAM                             \
  const Program added = programs[number] = run; \
  }
#include "programs.inc"
