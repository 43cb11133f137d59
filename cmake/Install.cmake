# The components `program`, `mpi` and `library` make up `cmake --install`. Only the tarball has `carried`.
include(CMakePackageConfigHelpers)

# RPATH, unlike RUNPATH, also serves the libraries of the carried libraries.
target_link_options(episweep PRIVATE LINKER:--disable-new-dtags)
# The second entry serves the build tree. A build RPATH would end in an empty entry, which is the working directory.
set_target_properties(episweep PROPERTIES
  INSTALL_RPATH "$ORIGIN/../${EPISWEEP_PRIVATE_LIBDIR};$ORIGIN/${EPISWEEP_GCC_RUNTIME_SUBDIR}"
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS episweep DESTINATION bin COMPONENT program)
install(DIRECTORY configs DESTINATION share/episweep COMPONENT program)
install(DIRECTORY docs/ DESTINATION share/doc/episweep COMPONENT program)
if(TARGET episweep_mpi_plugin)
  install(TARGETS episweep_mpi_plugin DESTINATION ${EPISWEEP_PRIVATE_LIBDIR} COMPONENT mpi)
endif()

# The target machine's libstdc++ may be older than that of GCC 16.
foreach(name IN ITEMS libstdc++.so.6 libgcc_s.so.1)
  file(REAL_PATH ${EPISWEEP_GCC_RUNTIME_DIR}/${name} library)
  install(FILES ${library} DESTINATION ${EPISWEEP_PRIVATE_LIBDIR} RENAME ${name} COMPONENT program)
  install(CODE "execute_process(COMMAND [[${CMAKE_STRIP}]] --strip-unneeded
    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${EPISWEEP_PRIVATE_LIBDIR}/${name}\" COMMAND_ERROR_IS_FATAL ANY)"
    COMPONENT program)
endforeach()

# Notices of the code that is compiled into the program.
set(notices share/doc/episweep/third-party)
foreach(package IN ITEMS libcli11-dev libeigen3-dev libfast-float-dev librandom123-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${notices}/${package} COMPONENT program OPTIONAL)
endforeach()

# install_notice(NAME FIND_FILE_ARGUMENTS...) installs EPISWEEP_<NAME>_NOTICE. Installation fails if it is not found.
function(install_notice name)
  string(TOUPPER EPISWEEP_${name}_NOTICE variable)
  find_file(${variable} ${ARGN} NO_DEFAULT_PATH DOC "The licence file of ${name}")
  if(${variable})
    file(REAL_PATH ${${variable}} notice)
    install(FILES ${notice} DESTINATION ${notices}/${name} COMPONENT program)
  else()
    install(CODE "message(FATAL_ERROR [[The licence file of ${name} was not found. Configure with -D${variable}=FILE.]])"
      COMPONENT program)
  endif()
endfunction()

# The layouts of conda-forge and of Debian.
list(TRANSFORM CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES APPEND /../share/licenses/libstdc++ OUTPUT_VARIABLE conda_directories)
install_notice(gcc NAMES RUNTIME.LIBRARY.EXCEPTION copyright PATHS ${conda_directories} /usr/share/doc/libstdc++6)
file(CONFIGURE OUTPUT gcc-notice/README CONTENT [[
libstdc++.so.6 and libgcc_s.so.1 are the runtime libraries of GCC @CMAKE_CXX_COMPILER_VERSION@, copyright Free Software
Foundation, Inc. They are under the GNU General Public License, version 3 (common-licenses/GPL-3, in the parent
directory or in /usr/share), with the GCC Runtime Library Exception. Their source is at https://gcc.gnu.org.
]])
install(FILES ${PROJECT_BINARY_DIR}/gcc-notice/README DESTINATION ${notices}/gcc COMPONENT program)
if(EPISWEEP_HAS_CUDA)
  install_notice(cuda NAMES EULA.txt PATHS ${CUDAToolkit_BIN_DIR}/..)
  install_notice(cccl NAMES LICENSE PATHS ${CUDAToolkit_BIN_DIR}/../cccl)
endif()

install(CODE "
  set(PROGRAM [[$<TARGET_FILE:episweep>]])
  set(LIBRARIES ${EPISWEEP_PRIVATE_LIBDIR})
  set(NOTICES ${notices})
  include([[${CMAKE_CURRENT_LIST_DIR}/CarryLibraries.cmake]])" COMPONENT carried EXCLUDE_FROM_ALL)

# The C++ API is one archive of every stage.
add_library(episweep_library STATIC)
set_target_properties(episweep_library PROPERTIES OUTPUT_NAME episweep LINKER_LANGUAGE CXX)
foreach(stage IN LISTS EPISWEEP_STAGES)
  get_directory_property(targets DIRECTORY src/${stage} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL STATIC_LIBRARY)
      target_sources(episweep_library PRIVATE $<TARGET_OBJECTS:${target}>)
      add_dependencies(episweep_library ${target})
    endif()
  endforeach()
endforeach()
configure_file(cmake/episweepConfig.cmake.in episweepConfig.cmake @ONLY)
write_basic_package_version_file(episweepConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS episweep_library DESTINATION lib COMPONENT library)
install(DIRECTORY include/episweep DESTINATION include COMPONENT library)
install(FILES ${PROJECT_BINARY_DIR}/episweepConfig.cmake ${PROJECT_BINARY_DIR}/episweepConfigVersion.cmake
  DESTINATION lib/cmake/episweep COMPONENT library)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT unspecified CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Exhaustive search for gene interactions")
set(CPACK_PACKAGE_DESCRIPTION "Multifactor dimensionality reduction on CPUs and NVIDIA GPUs.")
set(CPACK_PACKAGE_FILE_NAME episweep-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/Packages.cmake)
set(CPACK_STRIP_FILES ON)
include(CPack)
