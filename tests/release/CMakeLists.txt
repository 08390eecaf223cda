if(NOT GIPFEL_TRAINING)
  return()
endif()

# The archive holds 0.1.0's configs, examples and header, and lists of what it offered. It never changes.
file(ARCHIVE_EXTRACT INPUT ${PROJECT_SOURCE_DIR}/tests/data/release-0.1.0.tar.xz
     DESTINATION ${PROJECT_BINARY_DIR}/tests)
set(release ${PROJECT_BINARY_DIR}/tests/release-0.1.0)

gipfel_test(release SOURCES formats_test.cpp migration_test.cpp release_test.cpp
            USES gipfel_experiments gipfel_zip_library)
add_dependencies(release_test programs)

# The examples are compiled with 0.1.0's header, as a program of that time was.
foreach(source self_play.c ponder.cpp)
  cmake_path(GET source STEM example)
  add_executable(release_${example} ${release}/examples/${source})
  target_include_directories(release_${example} BEFORE PRIVATE ${release}/include)
  target_link_libraries(release_${example} PRIVATE libgipfel Threads::Threads)
  set_target_properties(release_${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(release_test release_${example})
endforeach()
