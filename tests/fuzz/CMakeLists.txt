option(EPISWEEP_FUZZ "Link the libFuzzer targets; run.sh sets the compiler and its flags" OFF)

foreach(name IN ITEMS config formats plink tables)
  if(EPISWEEP_FUZZ)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp)  # so that every build compiles them
  endif()
  target_include_directories(fuzz_${name} PRIVATE ..)
  target_compile_definitions(fuzz_${name} PRIVATE EPISWEEP_SHARED_DIR="")
  target_link_libraries(fuzz_${name} PRIVATE episweep_config episweep_io GTest::gtest spdlog::spdlog)
endforeach()
