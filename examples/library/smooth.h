// An ordinary library. Nothing here shows that it can use a GPU, and its users need no more than C++11.
#pragma once

#include <vector>

// Replaces each sample by the mean of those within `radius` of it. The result has the same bits wherever it
// runs.
std::vector<float> smooth(const std::vector<float>& samples, int radius);
