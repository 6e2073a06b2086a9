// Finds the handler for an instruction.
#pragma once

#include "backends/interp/bytecode.hpp"
#include "platform/processor.hpp"

namespace isokern::backends::interp {

struct Target {
  platform::VectorLevel level;
  bool varying;
};

Handler arithmetic_handler(ir::Op op, ir::Type type, Target target);
Handler convert_handler(ir::Type to, ir::Type from, Target target);

// These depend only on the size of the type.
Handler copy_handler(ir::Type type, Target target);
Handler select_handler(ir::Type type, Target target);
Handler spread_handler(ir::Type type, platform::VectorLevel level);
Handler lane_handler(ir::Type type);
// The mask follows the address and any value, and there is none unless `masked`. `indexed` is as for
// index_accesses.
Handler access_handler(ir::Op op, ir::Type type, bool masked, bool indexed, Target target);

Handler offset_handler(Target target);
Handler any_handler(platform::VectorLevel level);

Handler atomic_handler(ir::Op op, ir::Type type, bool is_shared);
// Fences, and the operations across lanes that warps and barriers become.
Handler group_handler(ir::Op op, ir::Type type, platform::VectorLevel level);

// Each writes a uniform value that it finds from the step's immediate.
const Step* set_constant(const Step* step, const Frame& frame);
const Step* set_index(const Step* step, const Frame& frame);
const Step* set_grid_size(const Step* step, const Frame& frame);
const Step* set_dynamic_shared(const Step* step, const Frame& frame);
const Step* set_dynamic_size(const Step* step, const Frame& frame);
const Step* point_into_parameters(const Step* step, const Frame& frame);
const Step* point_into_registers(const Step* step, const Frame& frame);

const Step* jump(const Step* step, const Frame& frame);
const Step* jump_unless(const Step* step, const Frame& frame);
const Step* stop(const Step* step, const Frame& frame);

}  // namespace isokern::backends::interp
