#include "random_kernels/build.hpp"

#include <map>

#include "isokern/lang/builder.hpp"

namespace random_kernels {
namespace {

using isokern::detail::check;
using isokern::detail::emit;
using isokern::detail::make;

class Builder {
 public:
  explicit Builder(const Program& program) : program_(program) {}

  void write_kernel() {
    check(ik_build_begin_kernel("random", IK_FLOAT_EXACT));
    check(ik_build_grid_rank(program_.rank));
    for (const Scalar& scalar : program_.scalars) scalars_.push_back(parameter({scalar.type, IK_VOID, 0, 0}));
    for (const Array& array : program_.arrays) {
      const std::uint32_t size = size_of(array.type);
      arrays_.push_back(array.role < Role::local ? parameter({IK_PTR_GLOBAL, array.type, size, size}) : 0);
    }
    width_ = parameter({IK_I64, IK_VOID, 0, 0});
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
      const Array& array = program_.arrays[i];
      const std::uint64_t size = size_of(array.type);
      if (array.role == Role::local)
        arrays_[i] = emit("local", IK_PTR_PRIVATE, {}, {array.length * size, size});
      if (array.role == Role::shared)
        arrays_[i] = emit("shared", IK_PTR_SHARED, {}, {array.length * size, size});
    }
    x_ = emit("index", IK_I64, {}, {0});
    if (program_.form == Program::Form::strided) {
      write_strided();
    } else {
      if (program_.form == Program::Form::plain) width_ = emit("grid_size", IK_I64, {}, {0});
      const ik_label whole = make(ik_build_block);
      if (program_.form == Program::Form::guarded) leave_unless(emit("lt", IK_BOOL, {x_, width_}), whole);
      write_item();
      check(ik_build_end(whole));
    }
    check(ik_build_end_function(nullptr, 0));
  }

 private:
  static ik_value parameter(const ik_parameter& description) {
    return make(ik_build_parameter, &description);
  }

  static void leave_unless(ik_value condition, ik_label label) {
    const ik_label test =
        make(ik_build_if, emit("xor", IK_BOOL, {condition, emit("constant", IK_BOOL, {}, {1})}));
    check(ik_build_break(label));
    check(ik_build_end(test));
  }

  void write_strided() {
    const ik_variable place = make(ik_build_variable, x_);
    const ik_label loop = make(ik_build_loop);
    x_ = make(ik_build_read, place);
    leave_unless(emit("lt", IK_BOOL, {x_, width_}), loop);
    round_ = make(ik_build_block);
    write_item();
    check(ik_build_end(round_));
    check(ik_build_write(place, emit("add", IK_I64, {x_, emit("grid_size", IK_I64, {}, {0})})));
    check(ik_build_end(loop));
  }

  void write_item() {
    for (const ik_type type : program_.variables)
      variables_.push_back(make(ik_build_variable, emit("constant", type, {}, {0})));
    write(program_.body);
  }

  void write(const std::vector<Statement>& list) {
    for (const Statement& s : list) {
      switch (s.kind) {
        case Kind::assign: check(ik_build_write(variables_[s.variable], value(s.value))); break;
        case Kind::effect: value(s.value); break;
        case Kind::block: write_inside(exits_[s.label] = make(ik_build_block), s.body); break;
        case Kind::branch:
          write_inside(exits_[s.label] = make(ik_build_if, value(s.value)), s.body);
          exits_[s.label] = make(ik_build_else, exits_[s.label]);
          write_inside(exits_[s.label], s.otherwise);
          break;
        case Kind::leave: check(ik_build_break(exits_[s.label])); break;
        case Kind::repeat:
          check(rounds_.contains(s.label) ? ik_build_break(rounds_[s.label])
                                          : ik_build_continue(exits_[s.label]));
          break;
        case Kind::finish: check(round_ != 0 ? ik_build_break(round_) : ik_build_return(nullptr, 0)); break;
        default: write_loop(s);
      }
    }
  }

  void write_inside(ik_label label, const std::vector<Statement>& list) {
    write(list);
    check(ik_build_end(label));
  }

  void write_loop(const Statement& s) {
    const ik_type type = s.value.type;
    const ik_variable counter = variables_[s.variable];
    const auto count = [&] {
      check(ik_build_write(
          counter, emit("add", type, {make(ik_build_read, counter), emit("constant", type, {}, {1})})));
    };
    check(ik_build_write(counter, emit("constant", type, {}, {0})));
    const ik_label loop = exits_[s.label] = make(ik_build_loop);
    leave_unless(emit("lt", IK_BOOL, {make(ik_build_read, counter), value(s.value)}), loop);
    if (s.kind == Kind::loop) {
      count();
      write(s.body);
    } else {
      write_inside(rounds_[s.label] = make(ik_build_block), s.body);
      count();
    }
    check(ik_build_end(loop));
  }

  ik_value value(const Expression& e) {
    std::vector<ik_value> operands;
    operands.reserve(e.operands.size());
    for (const Expression& operand : e.operands) operands.push_back(value(operand));
    const std::string_view op = e.op;
    if (op == "variable") return make(ik_build_read, variables_[e.immediate]);
    if (op == "scalar") return scalars_[e.immediate];
    if (op == "index" && e.immediate == 0) return x_;
    if (op == "grid_size" && e.immediate == 0) return width_;
    if (op == "element")
      return emit("offset", e.type, {arrays_[e.immediate], operands[0]},
                  {size_of(program_.arrays[e.immediate].type)});
    std::vector<std::uint64_t> immediates;
    if (op == "constant" || op == "shuffle" || op.ends_with("index") || op.ends_with("size"))
      immediates = {e.immediate};
    if (op == "load" || op == "store") immediates = {size_of(op == "load" ? e.type : e.operands[1].type)};
    if (op.starts_with("atomic_")) immediates = {IK_RELAXED, IK_SCOPE_DEVICE};
    return make(ik_build_operation, std::string(op).c_str(), e.type, operands.data(), operands.size(),
                immediates.data(), immediates.size());
  }

  const Program& program_;
  std::vector<ik_value> scalars_, arrays_;
  std::vector<ik_variable> variables_;
  ik_value x_ = 0, width_ = 0;
  ik_label round_ = 0;  // of a grid-stride loop
  std::map<std::size_t, ik_label> exits_, rounds_;
};

}  // namespace

isokern::Module build(const Program& program) {
  check(ik_build_begin_module());
  try {
    Builder(program).write_kernel();
  } catch (const isokern::Error& error) {
    ik_build_abandon_module();
    throw isokern::Error(IK_ERROR_MODULE, error.what());
  }
  ik_module* module = nullptr;
  check(ik_build_end_module(&module));
  return isokern::Module({module, ik_module_release});
}

}  // namespace random_kernels
