find_package(Boost REQUIRED CONFIG COMPONENTS context)

add_library(episweep_emulator STATIC async_barriers.cpp devices.cpp emulator.cpp matrix_products.cpp)
target_include_directories(episweep_emulator BEFORE PUBLIC include ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(episweep_emulator PUBLIC episweep_base PRIVATE Boost::context)

# The CUDA backend's own source, compiled as C++. Like nvcc, it may access memory through any type.
add_library(episweep_cuda_emulated STATIC ${EPISWEEP_CUDA_SOURCES})
set_source_files_properties(${EPISWEEP_CUDA_SOURCES} PROPERTIES LANGUAGE CXX)
target_compile_options(episweep_cuda_emulated PRIVATE -fno-strict-aliasing)
target_link_libraries(episweep_cuda_emulated PUBLIC episweep_screen episweep_emulator)

# Library calls for these would take most of the tests' time.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(episweep_emulator PRIVATE -mpopcnt)
  target_compile_options(episweep_cuda_emulated PRIVATE -mpopcnt -mf16c)
endif()

episweep_test(emulator SOURCES emulator_test.cpp LIBRARIES episweep_emulator)
