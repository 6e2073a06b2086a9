#pragma once

#include <thread>

namespace isokern::r {

// R loads the library on its own thread.
inline const std::thread::id r_thread = std::this_thread::get_id();

// A package with `LinkingTo: isokern` may call the library on other threads, and those must never call R.
inline bool is_on_r_thread() { return std::this_thread::get_id() == r_thread; }

}  // namespace isokern::r
