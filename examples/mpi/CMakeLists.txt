# Builds against an installed Isokern. Run the programs with mpirun.
cmake_minimum_required(VERSION 3.21)
project(isokern_mpi_examples LANGUAGES CXX)

find_package(isokern REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)

foreach(example monte_carlo heat)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE isokern::isokern MPI::MPI_CXX)
endforeach()
