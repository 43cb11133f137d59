episweep_stage(mpi
  SOURCES crew.cpp launch.cpp node_share.cpp
  PUBLIC episweep_engine episweep_store
  PRIVATE spdlog::spdlog ${CMAKE_DL_LIBS})
set_source_files_properties(launch.cpp PROPERTIES COMPILE_DEFINITIONS
  "EPISWEEP_MPI_PLUGIN=\"episweep-mpi.so\";EPISWEEP_LIBRARIES_FROM_PROGRAM=\"../${EPISWEEP_PRIVATE_LIBDIR}\"")

if(EPISWEEP_MPI AND MPI_CXX_FOUND)
  add_library(episweep_mpi_plugin MODULE plugin.cpp)
  target_link_libraries(episweep_mpi_plugin PRIVATE episweep_base MPI::MPI_CXX)
  # Open MPI's wrapper names its obsolete C++ bindings, which many installations lack.
  target_link_options(episweep_mpi_plugin PRIVATE LINKER:--as-needed)
  set_target_properties(episweep_mpi_plugin PROPERTIES
    PREFIX "" OUTPUT_NAME episweep-mpi LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
endif()
