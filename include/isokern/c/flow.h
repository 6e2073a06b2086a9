/* Basic blocks and branches between any of them, for front ends that read a compiler's output. They become
 * ifs and loops when the function ends.
 *
 * A function starts in a basic block of its own. Each that can be reached must end with ik_build_goto,
 * ik_build_branch or ik_build_return, and may hold whole ifs, loops and blocks of build.h. A value or
 * variable made outside those may be used in every basic block that can only be reached through its own.
 * Variables do the work of phi nodes. */
#ifndef ISOKERN_C_FLOW_H
#define ISOKERN_C_FLOW_H

#include "isokern/c/build.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint64_t ik_basic_block;

IK_API ik_status ik_build_basic_block(ik_basic_block* block);
/* What follows is added to this basic block. */
IK_API ik_status ik_build_enter(ik_basic_block block);
IK_API ik_status ik_build_goto(ik_basic_block block);
IK_API ik_status ik_build_branch(ik_value condition, ik_basic_block if_true, ik_basic_block if_false);

#ifdef __cplusplus
}
#endif
#endif
