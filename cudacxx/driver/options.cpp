#include "driver/options.hpp"

#include <algorithm>
#include <filesystem>

#include "driver/refusals.hpp"

namespace isokern::cudacxx {

const char* const usage = R"(Usage: isokern-cc [FLAG...] FILE...

Compiles CUDA C++ for every Isokern device, with nvcc's flags. Files are .cu, .cpp, .c, .o, .a or .so.

  -o FILE                     the output
  -c, -shared, -lib, --ikm    make objects, a shared library, an archive or a portable module
  -x cu|c++|c                 the language of all source files
  -I, -isystem, -include      folders of headers; a header to include first
  -D, -U, -std=c++NN          macros; the language's version (default: 17)
  -O0 to -O3, -g, -w          for host code; kernels are always optimised
  -L, -l                      folders of libraries; libraries
  -Xcompiler, -Xlinker        flags for the host's compiler and linker
  -M, -MM, -MD, -MMD          write dependencies, with -MF, -MT and -MP
  --fmad=false                compute exactly what is written
  --use_fast_math             allow the hardware's approximations
  --target TRIPLE             build for another system, such as x86_64-w64-mingw32
  -ccbin PROGRAM              the compiler that links, and builds .cpp files (default: g++)
  --verbatim                  do not split the values of -I, -D and the like at commas
  --print-cuda-path           print a folder that makefiles can take as CUDA_PATH
  -v, --version, --help       print each command; the version; this text

Flags that only choose or tune NVIDIA's code, such as -arch and -gencode, are accepted and change nothing.
)";

namespace {

namespace fs = std::filesystem;

[[noreturn]] void reject(const std::string& fault) { throw std::runtime_error(fault); }

// Makefiles often name NVIDIA's headers, and a cross build names those of Isokern for the target. Either
// would hide the ones that belong to this compiler.
bool holds_cuda_headers(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / "cuda_runtime.h", ignored) &&
         (fs::exists(folder / "crt/host_config.h", ignored) || fs::exists(folder / "isokern_cuda", ignored));
}

class Parser {
 public:
  explicit Parser(const Words& words)
      : arguments_(words), verbatim_(std::ranges::find(words, "--verbatim") != words.end()) {}

  Options parse() {
    while (!arguments_.done()) {
      // CMake leaves an empty argument where an expression gives nothing.
      if (arguments_.peek().empty() || arguments_.peek() == "--verbatim") {
        arguments_.take();
      } else if (!arguments_.peek().starts_with('-')) {
        paths_.push_back(arguments_.take());
      } else {
        refuse_flag(arguments_);
        // Flags of one letter come last, since "-l" would take "-lib" and "-lineinfo".
        if (!(take_goal() || take_dependency_flag() || take_float_flag() || take_inert_flag() ||
              take_host_flag() || take_preprocessor_flag() || take_linker_flag() || take_file_flag()))
          reject("unknown flag " + arguments_.peek() + "; --help lists the flags");
      }
    }
    if (options_.goal < Goal::help) finish();
    return options_;
  }

 private:
  // Gives the value, which must be one of `allowed`.
  std::optional<std::string> take_choice(std::string_view names, std::string_view allowed) {
    std::string flag = arguments_.peek().substr(0, arguments_.peek().find('='));
    auto value = arguments_.take_value(names);
    if (!value || is_one_of(*value, allowed)) return value;
    if (!is_one_of(flag, names)) flag.resize(flag.size() - value->size());  // as in -O9
    reject(flag + " cannot be " + *value + "; it takes: " + std::string(allowed));
  }

  // Adds `flag` and an item to `words` for each item of the value.
  bool take_list(std::string_view names, const std::string& flag, Words& words) {
    const auto value = arguments_.take_value(names);
    if (!value) return false;
    for (const std::string& item : verbatim_ ? Words{*value} : split_list(*value)) {
      if (is_one_of(flag, "-I -isystem") && holds_cuda_headers(item)) continue;
      if (flag == "-l" && !wants_library(item)) continue;
      append(words, {flag, item});
    }
    return true;
  }

  bool take_goal() {
    static constexpr std::pair<std::string_view, Goal> goals[] = {
        {"-c --compile", Goal::objects},
        {"-link --link", Goal::program},
        {"-lib --lib", Goal::archive},
        {"--ikm", Goal::module},
        {"-M --generate-dependencies -MM --generate-nonsystem-dependencies", Goal::dependencies},
        {"-h --help", Goal::help},
        {"-V --version", Goal::version},
        {"--print-cuda-path", Goal::cuda_path}};
    const std::string flag = arguments_.peek();
    for (const auto& [names, goal] : goals) {
      if (!arguments_.take_switch(names)) continue;
      if (goal < Goal::help && options_.goal >= Goal::help) return true;
      if (goal < Goal::help && !goal_flag_.empty() && goal != options_.goal)
        reject(goal_flag_ + " and " + flag + " cannot be used together");
      if (is_one_of(flag, "-MM --generate-nonsystem-dependencies"))
        options_.dependencies.system_headers = false;
      goal_flag_ = flag;
      options_.goal = goal;
      return true;
    }
    return false;
  }

  bool take_dependency_flag() {
    Dependencies& dependencies = options_.dependencies;
    if (arguments_.take_switch("-MD --generate-dependencies-with-compile")) {
      dependencies.wanted = true;
    } else if (arguments_.take_switch("-MMD --generate-nonsystem-dependencies-with-compile")) {
      dependencies.wanted = true;
      dependencies.system_headers = false;
    } else if (arguments_.take_switch("-MP --generate-dependency-targets")) {
      dependencies.phony_targets = true;
    } else if (const auto file = arguments_.take_value("-MF --dependency-output")) {
      dependencies.file = *file;
    } else if (const auto target = arguments_.take_value("-MT --dependency-target-name")) {
      dependencies.target = *target;
    } else {
      return false;
    }
    return true;
  }

  bool take_float_flag() {
    if (arguments_.take_switch("-use_fast_math --use_fast_math")) {
      fast_ = true;
    } else if (const auto fmad = take_choice("-fmad --fmad", "true false")) {
      exact_ = *fmad == "false";
    } else if (const auto ftz = take_choice("-ftz --ftz", "true false")) {
      flushes_ = *ftz == "true";
    } else {
      return take_choice("-prec-div --prec-div -prec-sqrt --prec-sqrt", "true false").has_value();
    }
    return true;
  }

  // These choose or tune NVIDIA's code, or ask for what is always so.
  bool take_inert_flag() {
    return arguments_.take_switch(
               "-lineinfo --generate-line-info -G --device-debug -m64 --m64 -Wno-deprecated-gpu-targets "
               "--Wno-deprecated-gpu-targets -res-usage --resource-usage -restrict --restrict "
               "-extra-device-vectorization --extra-device-vectorization") ||
           arguments_.take_value(
               "-arch --gpu-architecture -code --gpu-code -gencode --generate-code -maxrregcount "
               "--maxrregcount -Xptxas --ptxas-options -Xfatbin -Xcudafe -diag-suppress --diag-suppress "
               "--threads") ||
           (arguments_.peek() == "-t" && arguments_.take_value("-t")) || take_choice("--machine", "64") ||
           take_choice("-rdc --relocatable-device-code", "false") ||
           take_choice("-default-stream --default-stream", "legacy null");
  }

  bool take_host_flag() {
    if (arguments_.take_switch("-g --debug")) {
      options_.host_flags.emplace_back("-g");
    } else if (arguments_.take_switch("-w --disable-warnings")) {
      options_.host_flags.emplace_back("-w");
    } else if (arguments_.take_switch("-Wno-deprecated-declarations --Wno-deprecated-declarations")) {
      options_.host_flags.emplace_back("-Wno-deprecated-declarations");
    } else if (take_choice("-Werror --Werror", "all-warnings")) {
      options_.host_flags.emplace_back("-Werror");
    } else if (arguments_.take_switch("-shared --shared")) {
      shared_ = true;
      options_.host_flags.emplace_back("-fPIC");
    } else if (arguments_.take_switch("-v --verbose")) {
      options_.verbose = true;
    } else if (const auto level = take_choice("-O --optimize", "0 1 2 3")) {
      options_.host_flags.push_back("-O" + *level);
    } else if (const auto standard = take_choice("-std --std", "c++11 c++14 c++17 c++20 c++23")) {
      options_.standard = "-std=" + *standard;
    } else if (const auto flags = arguments_.take_value("-Xcompiler --compiler-options")) {
      append(options_.compiler_flags, split_flags(*flags));
    } else if (const auto compiler = arguments_.take_value("-ccbin --compiler-bindir")) {
      options_.host_compiler = *compiler;
    } else if (const auto target = arguments_.take_value("-target --target")) {
      // A pointer has 8 bytes in a kernel, so it must on the host.
      if (!is_one_of(target->substr(0, target->find('-')), "x86_64 aarch64 arm64 powerpc64le riscv64"))
        reject("the target " + *target + " is not a 64-bit little-endian system");
      options_.target = *target;
    } else {
      return false;
    }
    return true;
  }

  bool take_preprocessor_flag() {
    Words& flags = options_.preprocessor_flags;
    if (arguments_.take_switch(
            "-extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda")) {
      flags.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
    } else if (arguments_.take_switch("-expt-relaxed-constexpr --expt-relaxed-constexpr")) {
      flags.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__");
    } else {
      return take_list("-I --include-path", "-I", flags) ||
             take_list("-isystem --system-include", "-isystem", flags) ||
             take_list("-include --pre-include", "-include", flags) ||
             take_list("-D --define-macro", "-D", flags) || take_list("-U --undefine-macro", "-U", flags);
    }
    return true;
  }

  bool take_linker_flag() {
    Words& flags = options_.linker_flags;
    if (const auto runtime = take_choice("-cudart --cudart", "none shared static")) {
      options_.links_runtime = *runtime != "none";
    } else if (const auto given = arguments_.take_value("-Xlinker --linker-options")) {
      for (const std::string& flag : split_flags(*given)) append(flags, {"-Xlinker", flag});
    } else {
      return take_list("-L --library-path", "-L", flags) || take_list("-l --library", "-l", flags);
    }
    return true;
  }

  bool take_file_flag() {
    if (const auto output = arguments_.take_value("-o --output-file")) {
      options_.output = *output;
    } else if (const auto language = take_choice("-x --x", "cu c++ c")) {
      language_ = *language == "cu" ? Language::cuda : *language == "c" ? Language::c : Language::cxx;
    } else {
      return false;
    }
    return true;
  }

  Language language_of(const fs::path& path) const {
    const std::string extension = path.extension().string();
    if (is_one_of(extension, ".o .obj .cuo .a .lib .so .dll") ||
        path.filename().string().find(".so.") != std::string::npos)
      return Language::linker_input;
    if (language_) return *language_;
    if (extension == ".cu") return Language::cuda;
    if (extension == ".c") return Language::c;
    if (is_one_of(extension, ".cpp .cc .cxx .C")) return Language::cxx;
    reject("cannot tell what " + path.string() + " is from its name; give its language with -x");
  }

  void finish() {
    if (fast_ && exact_) reject("--use_fast_math and --fmad=false cannot be used together");
    if (flushes_ && !fast_) reject("--ftz=true is not supported: kernels keep subnormal numbers");
    options_.mode = fast_ ? IK_FLOAT_FAST : exact_ ? IK_FLOAT_EXACT : IK_FLOAT_FUSED;
    if (shared_ && options_.goal == Goal::program) options_.goal = Goal::shared_library;
    if (options_.goal == Goal::dependencies) options_.dependencies.wanted = true;

    if (paths_.empty()) reject("no input files");
    std::size_t sources = 0;
    for (const std::string& path : paths_) {
      const Language language = language_of(path);
      if (!fs::exists(path) || fs::is_directory(path)) reject("there is no file " + path);
      if (options_.goal == Goal::module && language != Language::cuda)
        reject(path + " is not CUDA C++, so no module can be made of it");
      if (options_.goal >= Goal::objects && language == Language::linker_input)
        reject(path + " is already compiled, and " + goal_flag_ + " does not link");
      if (options_.goal == Goal::archive && language == Language::linker_input &&
          !is_one_of(fs::path(path).extension().string(), ".o .obj .cuo"))
        reject(path + " is a library, and an archive holds only objects");
      sources += language == Language::linker_input ? 0 : 1;
      options_.inputs.push_back({path, language});
    }
    if (sources > 1 && !options_.output.empty() && options_.goal >= Goal::objects)
      reject("-o names one output, but each of the " + std::to_string(sources) + " sources has its own");
    if (sources > 1 && !options_.dependencies.file.empty()) reject("-MF takes only one source");
  }

  Arguments arguments_;
  bool verbatim_;
  Options options_;
  Words paths_;
  std::string goal_flag_;
  std::optional<Language> language_;
  bool shared_ = false, fast_ = false, exact_ = false, flushes_ = false;
};

}  // namespace

Options parse_options(const Words& words) { return Parser(words).parse(); }

}  // namespace isokern::cudacxx
