// One large copy between the host and a GPU.
#pragma once

#include <cstddef>

#include "peers/peer.hpp"

namespace bench::transfer {

// The rival says what kind of memory the host's end is.
template <Rival>
struct Job {
  void* to;
  const void* from;
  std::size_t bytes;
};

}  // namespace bench::transfer
