# A workload is a folder of workloads/. Its files are found by name:
#   job.hpp               the arguments that its peers take
#   isokern.cpp           the data, the expected result, Isokern's kernel and the targets
#   openmp.cpp            each of these peers is optional, and is built in several ways by Peers.cmake
#   ispc.cpp, *.ispc
#   nvcc.cu               also built by Isokern, where it has the CUDA C++ component
#   opencl.cpp
#   libraries.cpp         OpenBLAS, SLEEF and the like
set(workloads triad black_scholes mandelbrot stencil launch nbody matrix_product histogram reduction transpose
              sparse_product ray_tracer binomial_tree stencil_3d convolution hash_table transfer algorithms transforms math)

find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
include_directories(${CMAKE_CURRENT_SOURCE_DIR})
# Most of a file's time goes to its headers, and each workload has a namespace of its own.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 11)

function(workload_files result name)
  set(files "")
  foreach(workload IN LISTS workloads)
    file(GLOB found CONFIGURE_DEPENDS workloads/${workload}/${name})
    list(APPEND files ${found})
  endforeach()
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# A program apart, so that it holds only what a user's program would.
add_executable(isokern_bench_startup startup/child.cpp)
isokern_strict(isokern_bench_startup)
target_link_libraries(isokern_bench_startup PRIVATE isokern::isokern)

file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
workload_files(kernels isokern.cpp)
add_executable(isokern_bench ${harness} ${kernels} peers/host_space.cpp startup/startup.cpp)
isokern_strict(isokern_bench)
set_source_files_properties(harness/allocations.cpp harness/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(isokern_bench PRIVATE isokern::isokern benchmark::benchmark CLI11::CLI11
                      nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
target_include_directories(isokern_bench PRIVATE ${PROJECT_SOURCE_DIR}/examples)  # for kernels/
add_dependencies(isokern_bench isokern_bench_startup)

target_compile_definitions(isokern_bench PRIVATE BENCH_HAS_IMPORTED=$<IF:$<BOOL:${ISOKERN_BUILD_CUDACXX}>,true,false>)
if(ISOKERN_BUILD_CUDACXX)
  foreach(workload triad black_scholes mandelbrot stencil nbody matrix_product histogram reduction transpose)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/workloads/${workload}/nvcc.cu)
    set(module ${PROJECT_BINARY_DIR}/bin/${workload}.ikm)
    add_custom_command(OUTPUT ${module} DEPENDS ${source} isokern::cc DEPFILE ${workload}.d VERBATIM
                       COMMAND isokern::cc --ikm -std=c++17 -I ${CMAKE_CURRENT_SOURCE_DIR} --verbatim "-DPEER_LABEL=\"\""
                               -DPEER_RIVAL=Rival::none ${source} -o ${module} -MD -MF ${workload}.d)
    target_sources(isokern_bench PRIVATE ${module})
  endforeach()
endif()

# The C++ kernels that csharp/ sets its own against.
add_library(isokern_bench_twins MODULE csharp/twins.cpp)
isokern_strict(isokern_bench_twins)
target_link_libraries(isokern_bench_twins PRIVATE isokern::isokern)
target_include_directories(isokern_bench_twins PRIVATE ${PROJECT_SOURCE_DIR}/examples)

add_executable(isokern_bench_growth growth/growth.cpp)
isokern_strict(isokern_bench_growth)
target_link_libraries(isokern_bench_growth PRIVATE isokern::isokern)

add_subdirectory(scaling)
include(Peers.cmake)
