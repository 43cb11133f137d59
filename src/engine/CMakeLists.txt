# The CUDA backend is linked last, so that the tests can put their emulated one in its place.
episweep_stage(engine_core SOURCES backend_selection.cpp conclusion.cpp cpu_quota.cpp engine.cpp estimate.cpp limits.cpp pace.cpp permutation.cpp self_check.cpp summary.cpp
  PUBLIC episweep_cpu episweep_schedule PRIVATE spdlog::spdlog)
add_library(episweep_engine INTERFACE)
target_link_libraries(episweep_engine INTERFACE episweep_engine_core episweep_cuda)
