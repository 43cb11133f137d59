episweep_stage(app
  SOURCES assist.cpp build_info.cpp coordinator.cpp finish.cpp job.cpp merge.cpp plan.cpp progress.cpp resolve.cpp
          run.cpp stop_signals.cpp
  PUBLIC episweep_engine fmt::fmt
  PRIVATE episweep_cohort episweep_config episweep_fit episweep_interpret episweep_io episweep_mpi episweep_output
          episweep_report spdlog::spdlog)

add_custom_target(episweep_commit BYPRODUCTS generated/commit.hpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DHEADER=${CMAKE_CURRENT_BINARY_DIR}/generated/commit.hpp
          -P ${PROJECT_SOURCE_DIR}/cmake/WriteCommit.cmake)
add_dependencies(episweep_app episweep_commit)

# In CMake's notation, 90 is both machine code (sm_90) and PTX (compute_90).
set(gpu_code "")
if(EPISWEEP_HAS_CUDA)
  foreach(architecture IN LISTS CMAKE_CUDA_ARCHITECTURES)
    string(REGEX REPLACE "-(real|virtual)$" "" number ${architecture})
    if(NOT architecture MATCHES "-virtual$")
      string(APPEND gpu_code "\"sm_${number}\",")
    endif()
    if(NOT architecture MATCHES "-real$")
      string(APPEND gpu_code "\"compute_${number}\",")
    endif()
  endforeach()
endif()
set_source_files_properties(build_info.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated
  COMPILE_DEFINITIONS "EPISWEEP_VERSION=\"${PROJECT_VERSION}\";EPISWEEP_GPU_ARCHITECTURES=${gpu_code}")

add_executable(episweep main.cpp)
target_link_libraries(episweep PRIVATE episweep_app episweep_mpi episweep_output episweep_predict episweep_simulate episweep_study spdlog::spdlog)
set_target_properties(episweep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(TARGET episweep_mpi_plugin)
  add_dependencies(episweep episweep_mpi_plugin)
endif()
