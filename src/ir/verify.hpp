#pragma once

#include "ir/module.hpp"
#include "platform/failure.hpp"

namespace isokern::ir {

// An ill-formed function. The message starts with the user's line, where that is known.
class InvalidIr : public Failure {
 public:
  InvalidIr(const Module& module, const Function& function, const Position& at, const std::string& fault)
      : Failure(IK_ERROR_KERNEL, module.where(function, at) + " " + fault), position(at) {}

  Position position;
};

// Only a function that is between passes may hold internal operations.
enum class Stage { stored, lowered };

// Checks the types of one instruction that is neither a call, a construct nor a jump.
void verify_operation(const Module& module, const Function& function, const Instruction& instruction,
                      Stage stage);

// Checks types, scopes, jumps and calls within one function.
void verify(const Module& module, const Function& function, Stage stage);

// Checks each function, then that there is no recursion and that the limits hold after inlining.
void verify(const Module& module);

}  // namespace isokern::ir
