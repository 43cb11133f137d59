cmake_minimum_required(VERSION 4.4)
project(episweep VERSION 0.1.0 LANGUAGES CXX)

option(EPISWEEP_CUDA "Build the CUDA backend if there is a CUDA toolkit" ON)
option(EPISWEEP_MPI "Build the MPI plug-in if there is an Open MPI" ON)
option(EPISWEEP_TESTS "Build the tests" ON)
option(EPISWEEP_WERROR "Treat compiler warnings as errors" OFF)
option(EPISWEEP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Compiler.cmake)
include(cmake/GccRuntime.cmake)
include(cmake/Cuda.cmake)
include(cmake/Dependencies.cmake)

# Under the installation prefix: the MPI plug-in, GCC's runtime libraries, and the libraries that the tarball carries.
set(EPISWEEP_PRIVATE_LIBDIR lib/episweep)

# The stages, in the order in which data passes through them. Each depends only on earlier ones.
set(EPISWEEP_STAGES config cohort io risk fit score search schedule screen cpu cuda engine interpret store output report predict simulate study mpi app)
foreach(stage IN LISTS EPISWEEP_STAGES)
  add_subdirectory(src/${stage})
endforeach()
include(cmake/Install.cmake)

if(EPISWEEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
