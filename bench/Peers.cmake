# Builds each peer in every way that might be its fastest. None gets isokern_strict, which forbids contraction.
option(ISOKERN_BENCH_ALL_VARIANTS "Off: build each peer in one way only, as a linter wants" ON)

function(add_peers variant label rival)
  cmake_parse_arguments(PARSE_ARGV 3 peer "" "" "SOURCES;OPTIONS")
  add_library(bench_${variant} OBJECT ${peer_SOURCES})
  target_compile_definitions(bench_${variant} PRIVATE
                             PEER_VARIANT=${variant} PEER_LABEL="${label}" PEER_RIVAL=Rival::${rival})
  target_compile_options(bench_${variant} PRIVATE -O3 ${peer_OPTIONS})
  target_sources(isokern_bench PRIVATE $<TARGET_OBJECTS:bench_${variant}>)
endfunction()

# -ffast-math is kept off the link line, where it would make the whole process flush subnormals.
function(add_openmp_peers variant label rival)
  workload_files(sources openmp.cpp)
  add_peers(${variant} "${label}" ${rival} SOURCES ${sources} OPTIONS -march=native -ffp-contract=fast ${ARGN})
  target_link_libraries(bench_${variant} PRIVATE OpenMP::OpenMP_CXX)
endfunction()

function(add_ispc_peers target feature)
  string(MAKE_C_IDENTIFIER ispc_${target} variant)
  workload_files(drivers ispc.cpp)
  add_peers(${variant} "ISPC ${target}" vectorised SOURCES ${drivers} OPTIONS "-DPEER_FEATURE=\"${feature}\"")
  target_link_libraries(bench_${variant} PRIVATE OpenMP::OpenMP_CXX)

  workload_files(sources *.ispc)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME workload)
    file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.isph peers/variant.h)
    cmake_path(GET source STEM stem)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${workload}_${stem}_${variant}.o)
    # With AVX-512, fast-math leaves a quotient of doubles barely more accurate than one of floats.
    set(options -O3 --pic --wno-perf)
    if(NOT stem MATCHES "_f64$")
      list(APPEND options --opt=fast-math)
    endif()
    add_custom_command(OUTPUT ${object} DEPENDS ${source} ${headers} VERBATIM
      COMMAND ${ISPC_EXECUTABLE} ${options} --target=${target} -DPEER_VARIANT=${variant}
              -I ${CMAKE_CURRENT_SOURCE_DIR} ${source} -o ${object}
      # ISPC 1.17 exports this from every object of its 32-wide target.
      COMMAND ${CMAKE_OBJCOPY} --localize-symbol=__cast_mask_to_i32 ${object})
    target_sources(isokern_bench PRIVATE ${object})
  endforeach()
endfunction()

add_openmp_peers(libm "OpenMP, plain libm" plain_libm)
if(ISOKERN_BENCH_ALL_VARIANTS)
  add_openmp_peers(openmp "OpenMP" vectorised -ffast-math)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  find_program(ISPC_EXECUTABLE ispc)
  if(ISPC_EXECUTABLE)
    add_ispc_peers(avx2-i32x8 avx2)
  endif()
  if(ISOKERN_BENCH_ALL_VARIANTS)
    add_openmp_peers(openmp_512 "OpenMP, 512-bit" vectorised -ffast-math -mprefer-vector-width=512)
    if(ISPC_EXECUTABLE)
      add_ispc_peers(avx2-i32x16 avx2)
      add_ispc_peers(avx512skx-i32x16 avx512vl)
      add_ispc_peers(avx512skx-i16x32 avx512vl)
    endif()
  endif()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(host_libraries REQUIRED IMPORTED_TARGET openblas sleef)
workload_files(sources libraries.cpp)
add_peers(libraries "" library SOURCES ${sources} OPTIONS -march=native)
target_link_libraries(bench_libraries PRIVATE PkgConfig::host_libraries OpenMP::OpenMP_CXX)
target_link_libraries(isokern_bench PRIVATE PkgConfig::host_libraries)

find_package(OpenCL)
if(OpenCL_FOUND)
  workload_files(sources opencl.cpp)
  add_peers(opencl "OpenCL C" opencl SOURCES ${sources} peers/opencl_space.cpp)
  target_compile_definitions(bench_opencl PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_link_libraries(bench_opencl PRIVATE OpenCL::OpenCL)
  target_link_libraries(isokern_bench PRIVATE OpenCL::OpenCL)
endif()

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "What nvcc's peers are compiled for, as code and as PTX")
  set(CMAKE_CUDA_STANDARD 17)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  target_link_libraries(isokern_bench PRIVATE CUDA::cudart_static CUDA::cublas CUDA::cufft)

  workload_files(sources nvcc.cu)
  add_peers(nvcc "nvcc" nvcc SOURCES ${sources} peers/cuda_space.cu)
  add_peers(nvcc_fast "nvcc --use_fast_math" nvcc_fast_math
            SOURCES workloads/black_scholes/nvcc.cu OPTIONS --use_fast_math)
endif()
