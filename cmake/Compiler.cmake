if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# The linker lists its inputs with spaces unescaped, so a path with one would link again each time.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's time goes on the libraries' headers, which a unity build reads once for many files.
option(CMAKE_UNITY_BUILD "Compile a target's sources in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow)
if(CMAKE_UNITY_BUILD) # GCC takes each source of a batch for a header, where local types would be a fault.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endif()
# Games must repeat on every CPU, and a fused multiply-add rounds differently. The other two flags
# let loops vectorise and change no result.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
# Code that also goes into the shared library stays as quick as in a program.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
if(GIPFEL_WERROR)
  add_compile_options(-Werror)
endif()
if(GIPFEL_SANITIZE)
  add_compile_options(-fsanitize=${GIPFEL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GIPFEL_SANITIZE})
endif()
# Programs load only the libraries that they call, which keeps the engine's start quick.
if(LINUX)
  add_link_options(LINKER:--as-needed)
endif()

# The code around the games shares one precompiled header. A compiler cache, such as ccache, could
# not store what is compiled with it.
if(NOT GIPFEL_HEADERS AND NOT SKBUILD AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(gipfel_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(gipfel_precompiled PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
  target_precompile_headers(gipfel_precompiled PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
  # The header is valid only where -fPIC and -pthread agree. The larger heap saves GCC collections.
  target_compile_options(gipfel_precompiled PRIVATE $<$<CONFIG:Release>:${GIPFEL_OUTER_FLAGS}> -fPIC -pthread
                         "$<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=393216;-Wno-error=invalid-pch>")
endif()

# For code around the games, which takes long to optimise and gains nothing by it.
function(gipfel_outer target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${GIPFEL_OUTER_FLAGS}>)
  get_target_property(type ${target} TYPE)
  if(TARGET gipfel_precompiled AND NOT type STREQUAL MODULE_LIBRARY) # Python.h must be read first.
    target_precompile_headers(${target} REUSE_FROM gipfel_precompiled)
    target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:gipfel_precompiled,COMPILE_OPTIONS>)
  endif()
endfunction()

# Highway includes such a source again for each SIMD target, so it is compiled alone.
function(gipfel_simd_source)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# gipfel_library(name SOURCES ... [USES public dependencies] [HIDES private dependencies])
function(gipfel_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;HIDES" ${ARGN})
  add_library(gipfel_${name} STATIC ${ARG_SOURCES})
  target_include_directories(gipfel_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(gipfel_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_HIDES})
endfunction()

# Programs that use `target` link `with`; or `without`, if they or the whole build leave training out.
function(gipfel_link_by_training target with without)
  set(choice ${without})
  if(GIPFEL_TRAINING)
    set(choice "$<IF:$<BOOL:$<TARGET_PROPERTY:GIPFEL_WITHOUT_TRAINING>>,${without},${with}>")
  endif()
  target_link_libraries(${target} INTERFACE ${choice})
endfunction()
