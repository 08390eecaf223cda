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
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow)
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

# gipfel_outer(target [header]), for code around the games, which takes long to optimise and gains
# nothing by it. The header is precompiled only under sanitizers: clang-tidy reads the usual build's
# commands, and cannot read GCC's precompiled headers.
function(gipfel_outer target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${GIPFEL_OUTER_FLAGS}>)
  if(GIPFEL_SANITIZE AND ARGN)
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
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
