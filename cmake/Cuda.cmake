# Sets EPISWEEP_HAS_CUDA, and enables the language if there is a toolkit.
set(EPISWEEP_HAS_CUDA OFF)
if(EPISWEEP_CUDA)
  # The toolkit of scripts/install-toolchain.sh takes precedence over the system's.
  if(NOT DEFINED CUDAToolkit_ROOT AND NOT DEFINED ENV{CUDAToolkit_ROOT} AND EXISTS ${PROJECT_SOURCE_DIR}/build-tools/cuda)
    set(CUDAToolkit_ROOT ${PROJECT_SOURCE_DIR}/build-tools/cuda)
  endif()
  find_package(CUDAToolkit QUIET)
endif()
if(NOT CUDAToolkit_FOUND)
  message(STATUS "Building without the CUDA backend")
  return()
endif()
if(CUDAToolkit_VERSION VERSION_LESS 13.5)
  message(FATAL_ERROR "episweep requires CUDA 13.5 or later, but ${CUDAToolkit_NVCC_EXECUTABLE} is ${CUDAToolkit_VERSION}. "
    "Run scripts/install-toolchain.sh and configure again with --fresh, or set -DEPISWEEP_CUDA=OFF.")
endif()

set(EPISWEEP_HAS_CUDA ON)
set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE} CACHE FILEPATH "The CUDA compiler")
set(CMAKE_CUDA_HOST_COMPILER ${CMAKE_CXX_COMPILER} CACHE FILEPATH "The host compiler of nvcc")
# Machine code runs on later GPUs of its major version, except 90a, which has wgmma and runs on sm_90 only.
# The last entry's PTX serves newer GPUs.
set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90a-real 100-real 120 CACHE STRING "The GPU architectures to compile for")
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
set(CMAKE_CUDA_STANDARD 23)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)
enable_language(CUDA)
target_compile_options(episweep_base INTERFACE
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--expt-relaxed-constexpr;-Xcompiler=-Wall,-Wextra,-ffp-contract=off>")
