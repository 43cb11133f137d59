# The tests compile these sources again, for their emulator.
set(cuda_sources cuda_backend.cu tensor/large_cohort_launcher.cu tensor/small_cohort_launcher.cu)
set(sources ${cuda_sources} batch_queue.cpp slots.cpp tensor/segment_plan.cpp tensor/tensor_weights.cpp window.cpp)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(EPISWEEP_CUDA_SOURCES ${sources} CACHE INTERNAL "")
if(EPISWEEP_HAS_CUDA)
  episweep_stage(cuda SOURCES ${sources} PUBLIC episweep_screen)
  target_include_directories(episweep_cuda PRIVATE ${PROJECT_SOURCE_DIR}/kernels/hardware)
  # These take the longest of all sources, so they compile in parallel.
  set_source_files_properties(${cuda_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  episweep_stage(cuda SOURCES without_toolkit.cpp PUBLIC episweep_search)
endif()
