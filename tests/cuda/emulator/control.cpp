#include "cuda/emulator/statement.hpp"

namespace fake_cuda {

bool decode_control(Statement& in) {
  if (in.opcode() == "bra") {
    in.label();
    in.run_with([](Thread& thread, const Instruction& branch) { thread.jump(branch.immediate); });
  } else if (in.opcode() == "ret") {
    in.run_with([](Thread& thread, const Instruction&) { thread.finish(); });
  } else {
    return false;
  }
  return true;
}

}  // namespace fake_cuda
