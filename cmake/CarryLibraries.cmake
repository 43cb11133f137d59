# Installs the shared libraries of PROGRAM in LIBRARIES, and their Debian packages' notices in NOTICES.
# The C library stays the system's, and the `program` component has GCC's runtime libraries.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

foreach(needed IN LISTS libraries)
  file(REAL_PATH ${needed} file)
  cmake_path(GET needed FILENAME name)
  file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/${LIBRARIES} RENAME ${name})

  execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package ${owner})
  set(folder ${CMAKE_INSTALL_PREFIX}/${NOTICES}/${package})
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  file(INSTALL ${notice} DESTINATION ${folder})
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}\n" ${package}
    OUTPUT_FILE ${folder}/source-package COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# The notices refer to these texts.
file(INSTALL /usr/share/common-licenses DESTINATION ${CMAKE_INSTALL_PREFIX}/${NOTICES})
