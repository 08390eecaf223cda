# Copies the libraries that the system does not hold beside `module`. They get names of their own,
# so that they neither replace nor are replaced by those that another package has loaded.
if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()
file(GET_RUNTIME_DEPENDENCIES MODULES ${module} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|util|pthread|resolv)\\.so"
     POST_EXCLUDE_REGEXES "^/lib" "^/usr/lib")
if(NOT libraries)
  return()
endif()
if(NOT patchelf)
  message(FATAL_ERROR "The wheel must take some libraries along, and that needs patchelf")
endif()

cmake_path(GET module PARENT_PATH folder)
set(files ${module})
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE ${library} ${folder}/gipfel-${name})
  execute_process(COMMAND ${patchelf} --set-soname gipfel-${name} ${folder}/gipfel-${name} COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND files ${folder}/gipfel-${name})
  list(APPEND renames --replace-needed ${name} gipfel-${name})
  if(name MATCHES "^libgcc_s")
    set(system_unwinder --add-needed ${name})
  endif()
  # Two C++ runtimes in a process share some symbols whatever their files are called, and crash.
  if(name MATCHES "^libstdc")
    execute_process(COMMAND ${nm} -D --defined-only --format=posix ${library} OUTPUT_VARIABLE symbols
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "\n_[A-Za-z0-9_]+" symbols "\n${symbols}")
    list(REMOVE_DUPLICATES symbols)
    list(TRANSFORM symbols REPLACE "\n(.+)" "\\1 gipfel\\1\n")
    file(WRITE ${folder}/symbols.txt ${symbols})
  endif()
endforeach()
foreach(file IN LISTS files)
  execute_process(COMMAND ${patchelf} ${renames} ${file} COMMAND_ERROR_IS_FATAL ANY)
  if(symbols)
    execute_process(COMMAND ${patchelf} --rename-dynamic-symbols ${folder}/symbols.txt ${file}
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
  execute_process(COMMAND ${patchelf} --force-rpath --set-rpath "$ORIGIN" ${file} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
# A process needs one unwinder, and glibc uses the system's libgcc. So that is searched first, and
# the copy serves only the functions that are newer than it.
if(system_unwinder)
  execute_process(COMMAND ${patchelf} ${system_unwinder} ${module} COMMAND_ERROR_IS_FATAL ANY)
endif()
file(REMOVE ${folder}/symbols.txt)
