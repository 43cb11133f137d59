episweep_stage(cpu
  SOURCES cells.cpp cpu_backend.cpp exact_scorer.cpp panels.cpp tile_screen.cpp
    lists/list_kernels.cpp lists/list_screen.cpp lists/members.cpp lists/prefix.cpp
    words/operands.cpp words/sorted_parent.cpp words/word_kernels.cpp words/word_screen.cpp
  PUBLIC episweep_screen TBB::tbb hwy::hwy)
# Nothing reads the floating-point flags, and guarding them keeps loops with a comparison from being vectorised.
target_compile_options(episweep_cpu PRIVATE -fno-trapping-math)
# The screen keeps vectors in structs, which SVE's and RVV's sizeless types cannot be. The other targets left out
# would add nothing but compile time; only the word kernels gain from AVX3_DL, by its popcounts.
target_compile_definitions(episweep_cpu PUBLIC HWY_WANT_AVX3_DL
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3|(HWY_AVX3_DL-1))")
set_source_files_properties(cells.cpp exact_scorer.cpp lists/list_kernels.cpp PROPERTIES COMPILE_OPTIONS -UHWY_WANT_AVX3_DL)
# Highway compiles each of these once for every target, by including the file in itself.
set_source_files_properties(cells.cpp exact_scorer.cpp lists/list_kernels.cpp words/word_kernels.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(EPISWEEP_SANITIZE)
  # Checking the address of every inlined temporary makes these compile and run several times slower.
  # Their accesses are still checked for bounds, and their arithmetic for overflow.
  set_property(SOURCE exact_scorer.cpp lists/list_kernels.cpp words/word_kernels.cpp APPEND PROPERTY COMPILE_OPTIONS
    -fno-sanitize=null,alignment,pointer-overflow -fno-sanitize-address-use-after-scope)
endif()
