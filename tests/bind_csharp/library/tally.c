// The library of the manual's sample.
#include "tally.h"

#include <stdlib.h>

struct tally {
  long total;
};

bool tally_open(tally** opened) { return (*opened = calloc(1, sizeof(tally))) != NULL; }

void tally_add(tally* it, const long* values, size_t count) {
  for (size_t i = 0; i < count; ++i) it->total += values[i];
}

void tally_report(const tally* it, const char* label, void (*print)(const char* label, long total)) {
  print(label, it->total);
}

void tally_close(tally* it) { free(it); }
