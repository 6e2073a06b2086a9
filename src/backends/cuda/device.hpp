#pragma once

#include <string>
#include <vector>

#include "backends/common/loaded_code.hpp"
#include "backends/cuda/loader.hpp"
#include "backends/cuda/staging.hpp"
#include "isokern/c/plugin.h"
#include "platform/lazy.hpp"

namespace isokern::backends::cuda {

// One GPU. A queue is a stream.
class Device {
 public:
  struct Code {
    Handle module = nullptr;
    Handle function = nullptr;
  };

  // Makes the device's context current, and then puts back the caller's.
  class Current {
   public:
    explicit Current(Device& device);
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current();

    Handle stream(void* queue = nullptr) const { return queue != nullptr ? queue : stream_; }

   private:
    const Driver& driver_;
    Handle stream_;
    bool pushed_ = false;
  };

  static std::uint32_t count();
  Device(std::uint32_t ordinal, ik_device_info& info);

  void allocate(std::uint64_t size, std::uint64_t* address);
  void release(std::uint64_t address);
  void zero(std::uint64_t address, std::uint64_t size);
  void upload(std::uint64_t address, const void* source, std::uint64_t size);
  void download(void* destination, std::uint64_t address, std::uint64_t size);
  void synchronize();

  void copy(void* queue, std::uint64_t to, std::uint64_t from, std::uint64_t size);
  void fill(void* queue, std::uint64_t address, std::uint8_t byte, std::uint64_t size);
  void query(ik_device_fact fact, std::uint64_t* value);
  void allocate_mapped(ik_memory_kind kind, std::uint64_t size, void** memory);
  void map(void* memory, std::uint64_t size, std::uint64_t* address);
  void release_mapped(ik_memory_kind kind, void* memory);

  void create_queue(void** queue);
  void finish_queue(void* queue);
  void query_queue(void* queue, std::int32_t* done);
  void zero_in(void* queue, std::uint64_t address, std::uint64_t size);
  void upload_in(void* queue, std::uint64_t address, const void* source, std::uint64_t size);
  void download_in(void* queue, void* destination, std::uint64_t address, std::uint64_t size);
  void create_event(std::int32_t timed, void** event);
  void record_event(void* queue, void* event);
  void wait_in(void* queue, void* event);
  void finish_event(void* event);
  void query_event(void* event, std::int32_t* done);
  void time_events(void* start, void* end, double* seconds);

  void borrow_queue(void* stream, void** queue);
  void lend_queue(void* queue, void** stream);
  void check_memory(std::uint64_t address, std::uint64_t size);
  void finish_all();

  // The code stays loaded at least as long as the pointer lives.
  std::shared_ptr<const Code> load(const std::string& kernel_name, const std::string& entry,
                                   const std::string& ptx);

  // Lets launches of the code use all the shared memory that the GPU has, and not just the first 48 KB.
  void allow_shared_memory(const Code& code);

  // Whether it has compute capability 7.0 or later.
  bool is_volta() const { return is_volta_; }
  const Driver& driver() const { return driver_; }
  unsigned multiprocessors() const { return multiprocessors_; }

 private:
  struct Context {
    Handle context = nullptr;
    Handle stream = nullptr;
  };

  int attribute(Attribute which) const;
  Context open_context() const;
  Handle compile(const std::string& kernel_name, const std::string& ptx) const;

  const Driver& driver_ = Driver::instance();
  int device_ = 0;
  unsigned multiprocessors_ = 0;
  bool is_volta_ = false;
  int shared_bytes_ = 48 << 10;
  std::string description_, reason_;
  Lazy<Context> context_;
  Staging staging_{driver_};
  std::mutex streams_mutex_;
  std::vector<Handle> other_streams_;
  LoadedCode<const Code> loaded_;
};

}  // namespace isokern::backends::cuda
