#include <csignal>

#include "cudacxx/project.hpp"
#include "isokern/c/base.h"

namespace {

using Command = Project;
using testing::ElementsAre;

// `int on_device()` gives the value of RESULT in a kernel.
constexpr const char* kernel_source = R"(
__global__ void store(int* out) { *out = RESULT; }
int on_device() {
  int *device = nullptr, host = -1;
  cudaMalloc(&device, sizeof host);
  store<<<1, 1>>>(device);
  cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
  return host;
}
)";

constexpr const char* main_source = R"(
#include <stdio.h>
int on_device();
int main() { printf("%d", on_device()); }
)";

TEST_F(Command, MistakesAreNamedAndNothingIsWritten) {
  for (const char* name : {"a.cu", "b.cu", "a.o", "a.cpp", "a.txt"}) write_file(name, "");
  const auto before = files();
  const std::vector<std::pair<Words, std::string>> mistakes{
      {{}, "no input files"},
      {{"a.cu", "--frobnicate"}, "unknown flag --frobnicate"},
      {{"a.cu", "-fPIC"}, "unknown flag -fPIC"},
      {{"a.cu", "-m32"}, "unknown flag -m32"},
      {{"a.cu", "-o"}, "-o needs a value"},
      {{"a.cu", "-O9"}, "cannot be 9"},
      {{"a.cu", "-O9"}, "-O cannot be 9; it takes: 0 1 2 3"},
      {{"a.cu", "--fmad=maybe"}, "--fmad cannot be maybe; it takes: true false"},
      {{"a.cu", "--fmad=false", "--use_fast_math"}, "cannot be used together"},
      {{"a.cu", "--ftz=true"}, "kernels keep subnormal numbers"},
      {{"a.cu", "--default-stream", "per-thread"}, "cannot be per-thread"},
      {{"a.cu", "-rdc=true"}, "relocatable device code is not supported"},
      {{"a.cu", "-dc"}, "-dc: relocatable device code is not supported"},
      {{"a.cu", "-ptx"}, "-ptx: NVIDIA's formats are not supported"},
      {{"a.cu", "-lm,cublas"}, "-lcublas: NVIDIA's library cuBLAS is not supported"},
      {{"a.cu", "-lcuda"}, "driver API is not supported"},
      {{"a.cu", "--target=i686-linux-gnu"}, "not a 64-bit little-endian system"},
      {{"absent.cu"}, "there is no file absent.cu"},
      {{"a.txt"}, "cannot tell what a.txt is"},
      {{"-c", "a.o"}, "a.o is already compiled"},
      {{"-c", "-lib", "a.cu"}, "-c and -lib cannot be used together"},
      {{"-c", "a.cu", "b.cu", "-o", "c.o"}, "-o names one output"},
      {{"-c", "a.cpp", "a.cu"}, "two outputs would both be named a.o"},
      {{"a.cu", "-o", "./a.cu"}, "would replace an input"},
      {{"a.cu", "-o", "."}, "it is a folder"},
      {{"-c", "a.cpp", "-o", "absent/a.o"}, "cannot write absent/a.o"},
      {{"--ikm", "a.cpp"}, "a.cpp is not CUDA C++"},
      {{"a.cpp", "-ccbin", "absent-g++"}, "cannot run absent-g++"},
  };
  for (const auto& [arguments, message] : mistakes) {
    EXPECT_THAT(cc(arguments),
                fails_with(AllOf(testing::StartsWith("isokern-cc: error: "), HasSubstr(message))));
    EXPECT_EQ(files(), before) << message;
  }
  EXPECT_THAT(cc({"a.cu"}, {{"ISOKERN_CLANG", "absent-clang"}}),
              fails_with(HasSubstr("cannot run absent-clang")));
}

TEST_F(Command, DescribesItself) {
  EXPECT_EQ(cc({"--version"}).output, "isokern-cc " + std::string(ik_version()) + "\n");
  EXPECT_THAT(cc({"--help"}).output, HasSubstr("--use_fast_math"));
}

TEST_F(Command, FlagsReachBothPassesInEverySpelling) {
  for (const char* folder : {"one", "two", "système"}) std::filesystem::create_directory(folder);
  write_file("one/a.h", "#define ONES 1\n");
  write_file("two/b.h", "#define TENS 20\n");
  write_file("système/c.h", "#define HUNDREDS 300\n");
  write_file("first.h", "#define FIRST 4000\n");
  write_file("my program.txt", std::string(R"(
#include <a.h>
#include <b.h>
#include <c.h>
#if defined(GONE) || __cplusplus != 201103L || !defined(__CUDACC_EXTENDED_LAMBDA__) || !defined(__CHAR_UNSIGNED__)
#error a flag was lost
#endif
#define RESULT ADD(ONES + TENS + HUNDREDS + FIRST, LISTED + LONG_FORM + FORWARDED)
)") + kernel_source + main_source);
  ASSERT_THAT(cc({"my program.txt",
                  "-x",
                  "cu",
                  "-Ione,two",
                  "-isystem=système",
                  "-include",
                  "first.h",
                  "-DLISTED=50000,GONE,ADD(a,b)=a+b",
                  "--define-macro",
                  "LONG_FORM=600000",
                  "-UGONE",
                  "--std=c++11",
                  "-Xcompiler",
                  "-funsigned-char,-Wall -DFORWARDED=7000000",
                  "-O2",
                  "-g",
                  "-m64",
                  "-lineinfo",
                  "-arch=sm_30",
                  "-gencode",
                  "arch=compute_90,code=sm_90",
                  "--expt-extended-lambda",
                  "-rdc=false",
                  "-ccbin",
                  "g++",
                  "-lcudart",
                  "-lm",
                  "--output-file=my program"}),
              succeeds());
  EXPECT_EQ(output_of("./my program"), "7654321");
}

TEST_F(Command, ObjectsMakeProgramsAndLibrariesWithThoseOfGcc) {
  write_file("kernel.cu", std::string("#define RESULT 42\n") + kernel_source);
  write_file("main.cpp", std::string("#include <cuda_runtime.h>\n") + main_source);
  write_file("plain.c", "int class = 1;\n");
  ASSERT_THAT(cc({"-c", "-Xcompiler=-fPIC", "kernel.cu", "main.cpp", "plain.c"}), succeeds());

  ASSERT_THAT(cc({"-lib", "kernel.o", "plain.o", "-o", "libarchive.a"}), succeeds());
  ASSERT_THAT(cc({"main.o", "libarchive.a"}), succeeds());
  EXPECT_EQ(output_of("./a.out"), "42");
  // The program checks no result, and yet hears of a bad setting, once.
  for (const char* name : {"ISOKERN_CHECK", "ISOKERN_DEVICE", "ISOKERN_THREADS", "ISOKERN_TRACE"}) {
    const Outcome outcome = run({"./a.out"}, {{name, "absent/true"}, {"ISOKERN_DEVICE", "interp"}});
    EXPECT_THAT(outcome.errors, testing::MatchesRegex("isokern: [^\n]*\"absent/true\"[^\n]*\n")) << name;
  }

  ASSERT_THAT(cc({"-shared", "kernel.o", "-o", "libkernel.so"}), succeeds());
  ASSERT_THAT(cc({"-L.", "-lkernel", "main.o", "-Xlinker", "-rpath,$ORIGIN", "-o", "dynamic"}), succeeds());
  EXPECT_EQ(output_of("./dynamic"), "42");

  const std::string symbols = run({"/usr/bin/env", "nm", "--undefined-only", "kernel.o"}).output;
  EXPECT_THAT(symbols,
              AllOf(HasSubstr(" isokern_cudaLaunchKernel"), HasSubstr(" isokern___cudaRegisterFunction"),
                    Not(HasSubstr(" cuda")), Not(HasSubstr(" __cuda"))));
}

TEST_F(Command, APluginMayBeUnloadedAndAProcessEndWithALaunchPending) {
  write_file("plugin.cu", R"(
__global__ void count(int* n) { ++*n; }
struct Global {
  ~Global() { cudaFree(n); }
  int* n = nullptr;
} global;
extern "C" int launch() {
  cudaMalloc(&global.n, sizeof(int));
  count<<<1, 1>>>(global.n);
  return cudaGetLastError();
}
)");
  write_file("host.c", R"(
#include <dlfcn.h>
int main(void) {
  for (int round = 0;; ++round) {
    void* plugin = dlopen("./plugin.so", RTLD_NOW);
    int status = ((int (*)(void))dlsym(plugin, "launch"))();
    if (status != 0 || round == 2) return status;
    dlclose(plugin);
  }
}
)");
  ASSERT_THAT(cc({"-shared", "-Xcompiler=-fPIC", "plugin.cu", "-o", "plugin.so"}), succeeds());
  ASSERT_THAT(cc({"host.c", "-ldl", "-o", "host"}), succeeds());
  for (const char* device : {"cuda", "cpu"})
    EXPECT_THAT(run({"./host"}, {{"ISOKERN_DEVICE", device}, {library_path, FAKE_CUDA_FOLDER}}), succeeds())
        << device;
}

TEST_F(Command, AFailureLeavesNoOutputAndKeepsAnOldOne) {
  write_file("good.cpp", "int missing();\nint main() { return missing(); }\n");
  write_file("bad.cu", "#ifndef __CUDA_ARCH__\n#error only on the host\n#endif\n");
  write_file("program", "old");
  EXPECT_THAT(cc({"-c", "-MD", "good.cpp", "bad.cu"}),
              fails_with(HasSubstr("bad.cu:2:2: error: only on the host")));
  EXPECT_THAT(cc({"good.cpp", "-o", "program"}), fails_with(HasSubstr("missing()")));
  EXPECT_THAT(files(), ElementsAre("bad.cu", "good.cpp", "program"));
  EXPECT_EQ(read_file("program"), "old");
}

TEST_F(Command, ASignalToStopLeavesNothing) {
  write_file("a.cpp", "");
  write_file("slow", "#!/bin/sh\nsleep 0.1\nkill -TERM $PPID\nexec sleep 10\n");
  std::filesystem::permissions("slow", std::filesystem::perms::owner_all);
  EXPECT_EQ(cc({"a.cpp", "-ccbin", "./slow"}).status, 128 + SIGTERM);
  EXPECT_THAT(files(), ElementsAre("a.cpp", "slow"));
}

TEST_F(Command, DependenciesComeFromBothPasses) {
  write_file("device.h", "");
  write_file("host.h", "");
  write_file("a.cu", "#ifdef __CUDA_ARCH__\n#include \"device.h\"\n#else\n#include \"host.h\"\n#endif\n");
  const auto both = AllOf(HasSubstr(" device.h"), HasSubstr(" host.h"));
  ASSERT_THAT(cc({"-c", "-MD", "a.cu", "-o", "my a.o"}), succeeds());
  EXPECT_THAT(read_file("my a.d"),
              AllOf(testing::StartsWith("my\\ a.o: a.cu"), both, HasSubstr("cuda_runtime.h")));
  ASSERT_THAT(cc({"-MM", "-MF", "rules", "-MT", "goal", "a.cu"}), succeeds());
  EXPECT_THAT(read_file("rules"),
              AllOf(testing::StartsWith("goal: a.cu"), both, Not(HasSubstr("cuda_runtime.h"))));
}

TEST_F(Command, AWarningIsGivenOnce) {
  write_file("a.cu", "__device__ int f() {\n}\n");
  const Outcome outcome = cc({"-c", "a.cu"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("a.cu:2:1: warning: "));
  EXPECT_EQ(outcome.errors.find("warning: "), outcome.errors.rfind("warning: "));
  EXPECT_THAT(cc({"-c", "-w", "a.cu"}), succeeds());
}

TEST_F(Command, NvidiasHeadersDoNotHideOurs) {
  std::filesystem::create_directories("toolkit/crt");
  write_file("toolkit/cuda_runtime.h", "#error NVIDIA's\n");
  write_file("toolkit/crt/host_config.h", "");
  write_file("a.cpp", "#include <cuda_runtime.h>\ndim3 size;\n");
  EXPECT_THAT(cc({"-c", "-Itoolkit", "a.cpp"}), succeeds());
}

TEST_F(Command, AnotherCopyOfOurHeadersDoesNotHideOurs) {
  std::filesystem::create_directories("copy/isokern_cuda");
  write_file("copy/cuda_runtime.h", "#error the copy\n");
  write_file("a.cu", "#include <cuda_runtime.h>\ndim3 size;\n");
  EXPECT_THAT(cc({"-c", "-Icopy", "a.cu"}), succeeds());
}

TEST_F(Command, FlagsChooseTheFloatMode) {
  write_file("a.cu", "__global__ void k(float* x) { x[0] = x[1] * x[2] + x[3]; }\n");
  const auto module_with = [&](const std::string& flag) {
    EXPECT_THAT(cc({"--ikm", "a.cu", flag}), succeeds());
    return read_file("a.ikm");
  };
  EXPECT_THAT(module_with("--fmad=true"), HasSubstr("fused"));
  EXPECT_THAT(module_with("--use_fast_math"), HasSubstr("fast"));
  EXPECT_THAT(module_with("--fmad=false"), AllOf(Not(HasSubstr("fused")), Not(HasSubstr("fast"))));
}

TEST_F(Command, ATargetReachesClangAndNamesTheLinker) {
  write_file("a.cu", "");
  write_file("a.o", "");
  EXPECT_THAT(cc({"--target", "x86_64-absent-none", "a.o"}),
              fails_with(HasSubstr("cannot run x86_64-absent-none-g++")));
  EXPECT_THAT(cc({"--target=x86_64-w64-mingw32", "-v", "-c", "a.cu"}, {{"ISOKERN_CLANG", "false"}}),
              fails_with(AllOf(HasSubstr(" --target=x86_64-w64-mingw32 "), HasSubstr(" -mms-bitfields "))));
}

}  // namespace
