#include "runtime/services.hpp"

#include "platform/failure.hpp"
#include "runtime/counters.hpp"
#include "runtime/disk_cache.hpp"
#include "runtime/settings.hpp"
#include "runtime/thread_pool.hpp"
#include "runtime/timeline.hpp"

namespace isokern::runtime {

const ik_services& services() {
  static constexpr ik_services table{
      .size = sizeof(ik_services),
      .fail = record_failure,
      .setting =
          [](const char* name, ik_sink sink, void* context) {
            catching([&] {
              if (const auto value = setting(name)) sink(context, value->data(), value->size());
            });
          },
      .cache_load =
          [](const char* key, std::size_t key_size, ik_sink sink, void* context) {
            const auto entry = load_cached({key, key_size});
            if (!entry) return;
            process_counters.add(IK_COUNT_CACHE_HITS);
            TimedLaunch::end_preparation("cache");
            sink(context, entry->data(), entry->size());
          },
      .cache_store = [](const char* key, std::size_t key_size, const char* bytes,
                        std::size_t size) { store_cached({key, key_size}, {bytes, size}); },
      .parallel_for = [](std::uint64_t count, void (*run)(void*, std::uint64_t),
                         void* context) { return catching([&] { parallel_for(count, run, context); }); },
      .thread_count = []() -> std::uint32_t {
        unsigned count = 1;  // a bad setting is reported by parallel_for
        catching([&] { count = thread_count(); });
        return count;
      },
      .log_compilation =
          [](const char* /*kernel*/) {
            process_counters.add(IK_COUNT_COMPILATIONS);
            TimedLaunch::end_preparation("compile");
          },
      .last_error = ik_last_error,
  };
  return table;
}

}  // namespace isokern::runtime
