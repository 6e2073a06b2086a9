#pragma once

#include <chrono>
#include <list>
#include <variant>

#include "cuda/driver/api.hpp"
#include "cuda/emulator/fault.hpp"
#include "cuda/emulator/thread.hpp"

namespace fake_cuda {

class Queue;

struct Event {
  bool is_timed;
  Queue* queue = nullptr;  // null until it is recorded
  std::uint64_t position = 0;
  std::chrono::steady_clock::time_point time{};
};

// Work waits here until something waits for it, so that a missing wait gives a wrong result.
class Queue {
 public:
  void copy(void* destination, const void* source, std::size_t size) { add(Copy{destination, source, size}); }
  void fill(void* destination, unsigned char value, std::size_t size) { add(Fill{destination, value, size}); }
  // Reads the arguments at once. It allocates only when the queue is longer than it has ever been.
  void launch(const Launch& launch, void* const* arguments);

  void record(Event& event);
  void wait(const Event& event);

  // After a kernel's fault this throws for ever, as a real context fails for ever.
  void finish() { run_to(added_); }
  void run_to(std::uint64_t position);
  bool has_reached(std::uint64_t position) const { return executed_ >= position; }
  // Like has_reached, but runs the work if it is asked again and again, so that a loop that polls ends.
  bool poll(std::uint64_t position);
  bool poll() { return poll(added_); }
  std::size_t size() const { return added_ - executed_; }

 private:
  struct Copy {
    void* destination;
    const void* source;
    std::size_t size;
  };
  struct Fill {
    void* destination;
    unsigned char value;
    std::size_t size;
  };
  struct Run {
    Launch launch;
    std::size_t first_argument_byte;
  };
  struct Stamp {
    Event* event;
    std::uint64_t position;
  };
  struct Wait {
    Queue* queue;
    std::uint64_t position;
  };
  using Command = std::variant<Copy, Fill, Run, Stamp, Wait>;

  void add(const Command& command);
  void execute(const Command& command) const;

  std::vector<Command> commands_;
  std::uint64_t added_ = 0, executed_ = 0, polls_ = 0;
  std::vector<std::byte> argument_bytes_;
  Result failure_ = success;
};

// Its address is the handle of its primary context.
struct Gpu {
  int capability;  // 90 for 9.0
  bool is_prohibited;
  bool is_full;  // of other processes' memory, so that no context fits
  Memory memory;
  bool is_retained = false;
  Queue queue{};
  std::list<Queue> streams{};
  std::list<Event> events{};
  std::list<std::vector<std::byte>> pinned{};
  std::list<Program> modules{};
  FakeCudaCounts counts{};

  void finish() {
    queue.finish();
    for (Queue& stream : streams) stream.finish();
  }
};

}  // namespace fake_cuda
