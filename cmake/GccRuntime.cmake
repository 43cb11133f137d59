# The loader does not search the library directories of a GCC outside /usr, so the build tree has links to its runtime
# libraries. The directories themselves stay out of the RPATH, where they could shadow other system libraries.
set(EPISWEEP_GCC_RUNTIME_SUBDIR gcc-runtime)
set(EPISWEEP_GCC_RUNTIME_DIR ${PROJECT_BINARY_DIR}/${EPISWEEP_GCC_RUNTIME_SUBDIR})
list(APPEND CMAKE_BUILD_RPATH ${EPISWEEP_GCC_RUNTIME_DIR})

file(MAKE_DIRECTORY ${EPISWEEP_GCC_RUNTIME_DIR})
# The unversioned names are the compiler's own, whereas a soname may match the library of an older GCC first.
# libgcc_s.so is a linker script.
set(link_names libstdc++.so libgcc_s.so.1 libasan.so libubsan.so)
set(sonames libstdc++.so.6 libgcc_s.so.1 libasan.so.8 libubsan.so.1)
foreach(link_name soname IN ZIP_LISTS link_names sonames)
  block()
    find_file(library ${link_name} PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH NO_CACHE)
    if(library)
      file(CREATE_LINK ${library} ${EPISWEEP_GCC_RUNTIME_DIR}/${soname} SYMBOLIC)
    endif()
  endblock()
endforeach()
