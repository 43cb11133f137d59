find_package(GTest REQUIRED)
include(GoogleTest)

add_library(episweep_test_base INTERFACE)
target_include_directories(episweep_test_base INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(episweep_test_base INTERFACE
  EPISWEEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" EPISWEEP_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
target_link_libraries(episweep_test_base INTERFACE episweep_base GTest::gmock GTest::gtest_main)

# episweep_test(NAME SOURCES files... LIBRARIES libraries...) makes NAME_test, with the ctest label NAME.
function(episweep_test name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_test ${TEST_SOURCES})
  target_link_libraries(${name}_test PRIVATE episweep_test_base ${TEST_LIBRARIES})
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS ${name})
endfunction()

foreach(folder IN ITEMS support config cohort io fit score search emulator backends engine interpret store report output simulate study mpi app fuzz)
  add_subdirectory(${folder})
endforeach()
