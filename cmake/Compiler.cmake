# Clang builds the libFuzzer targets only.
if(NOT EPISWEEP_FUZZ AND (NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
  message(FATAL_ERROR "episweep requires GCC 16 or later, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
    "${CMAKE_CXX_COMPILER_VERSION}. Delete ${PROJECT_BINARY_DIR} and see docs/install.md, or run scripts/example.sh.")
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Parsing the libraries' headers once for each target, not for each file, builds much faster.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target's sources together")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and CMake excludes the sources that it scans for them from unity builds.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${EPISWEEP_WERROR})

add_library(episweep_base INTERFACE)
target_include_directories(episweep_base INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
# A fused multiply-add rounds once instead of twice, so results would differ between machines.
target_compile_options(episweep_base INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-ffp-contract=off>")
if(EPISWEEP_SANITIZE)
  target_compile_options(episweep_base INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=address,undefined;-fno-sanitize-recover=all;-D_GLIBCXX_ASSERTIONS>")
  target_link_options(episweep_base INTERFACE -fsanitize=address,undefined)
endif()

# episweep_stage(NAME SOURCES files... [PUBLIC libraries...] [PRIVATE libraries...]) makes episweep_NAME.
function(episweep_stage name)
  cmake_parse_arguments(STAGE "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(episweep_${name} STATIC ${STAGE_SOURCES})
  target_link_libraries(episweep_${name} PUBLIC episweep_base ${STAGE_PUBLIC} PRIVATE ${STAGE_PRIVATE})
endfunction()
