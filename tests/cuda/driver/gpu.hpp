#pragma once

#include <list>
#include <variant>

#include "cuda/driver/api.hpp"
#include "cuda/emulator/fault.hpp"
#include "cuda/emulator/thread.hpp"

namespace fake_cuda {

// Work waits here until the host synchronises, so that a missing wait gives a wrong result.
class Queue {
 public:
  void copy(void* destination, const void* source, std::size_t size) { add(Copy{destination, source, size}); }
  void fill(void* destination, unsigned char value, std::size_t size) { add(Fill{destination, value, size}); }
  // Reads the arguments at once. It allocates only when the queue is longer than it has ever been.
  void launch(const Launch& launch, void* const* arguments);

  // After a kernel's fault this throws for ever, as a real context fails for ever.
  void finish();
  std::size_t size() const { return commands_.size(); }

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
  using Command = std::variant<Copy, Fill, Run>;

  void add(const Command& command);
  void execute(const Command& command) const;

  std::vector<Command> commands_;
  std::vector<std::byte> argument_bytes_;
  Result failure_ = success;
};

// Its address is the handle of its primary context.
struct Gpu {
  int capability;  // 90 for 9.0
  bool is_prohibited;
  Memory memory;
  bool is_retained = false;
  Queue queue{};
  std::list<int> streams{};  // only their addresses matter
  std::list<Program> modules{};
  FakeCudaCounts counts{};
};

}  // namespace fake_cuda
