gipfel_library(fuzz_targets SOURCES targets.cpp
  HIDES gipfel_engine gipfel_experiments zstd::libzstd_shared)
gipfel_outer(gipfel_fuzz_targets)

gipfel_test(fuzz SOURCES targets_test.cpp USES gipfel_base gipfel_fuzz_targets)

# Compiled in every build, so that it cannot rot; scripts/fuzz links it.
add_library(fuzz_entry OBJECT entry.cpp)
target_link_libraries(fuzz_entry PUBLIC gipfel_base gipfel_fuzz_targets)
if(GIPFEL_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
