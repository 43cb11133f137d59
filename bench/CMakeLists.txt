add_library(gpu_grid_body OBJECT gpu_grid.cpp)
target_link_libraries(gpu_grid_body PUBLIC episweep_engine_core spdlog::spdlog)

if(EPISWEEP_HAS_CUDA)
  add_executable(gpu_grid)
  target_link_libraries(gpu_grid PRIVATE gpu_grid_body episweep_engine)
  add_executable(gpu_peak gpu_peak.cu)
  target_include_directories(gpu_peak PRIVATE ${PROJECT_SOURCE_DIR}/kernels/hardware)
  target_link_libraries(gpu_peak PRIVATE episweep_base)
endif()

# On the emulator it measures nothing, but shows that it works before a GPU is at hand.
add_executable(emulated_gpu_grid)
target_link_libraries(emulated_gpu_grid PRIVATE gpu_grid_body episweep_engine_core episweep_cuda_emulated)
add_test(NAME bench.gpu_grid COMMAND emulated_gpu_grid 4 100 8)
set_tests_properties(bench.gpu_grid PROPERTIES PASS_REGULAR_EXPRESSION "\\| 4 \\| 100 \\| 8 \\|( [1-9][0-9.]*e-[0-9]+ \\|)+\n")
