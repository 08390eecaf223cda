# The C library from header-only dependencies, for another platform: WebAssembly, or any that a cross
# compiler serves. Its kernels are for the instruction set that the compiler's flags give.
add_compile_options("SHELL:-idirafter \"${GIPFEL_HEADERS}\"" "SHELL:-idirafter \"${GIPFEL_HEADERS}/eigen3\"")
add_compile_definitions(FMT_HEADER_ONLY FMT_USE_LOCALE=0 HWY_COMPILE_ONLY_STATIC GIPFEL_ONE_KERNEL GIPFEL_EMBEDDED)
set(libraries Eigen3::Eigen fmt::fmt gipfel_boost_headers hwy::hwy nlohmann_json::nlohmann_json)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  list(APPEND libraries Threads::Threads)
else()
  find_package(Threads REQUIRED)
endif()
foreach(library IN LISTS libraries)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
foreach(layer base core models search)
  add_subdirectory(${layer})
endforeach()

if(NOT EMSCRIPTEN)
  add_subdirectory(frontends/c)
  add_subdirectory(examples)
  # The engine also needs yaml-cpp, so it is only compiled, to keep it portable.
  add_library(gipfel_yaml INTERFACE)
  add_subdirectory(frontends/engine EXCLUDE_FROM_ALL)
  return()
endif()

# For the npm package, without the functions that read files, or that block for a whole game.
file(READ frontends/c/gipfel.h header)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS frontends/c/gipfel.h)
string(REGEX MATCHALL "gipfel_(analysis|game|records|model|search)_[a-z_]+\\(" functions "${header}")
list(FILTER functions EXCLUDE REGEX "_load|_of_game")
list(TRANSFORM functions REPLACE "(.*)\\(" "_\\1")
list(JOIN functions "," functions)

add_executable(gipfel-wasm frontends/c/analyses.cpp frontends/c/games.cpp frontends/c/models.cpp
                           frontends/c/records.cpp frontends/c/searches.cpp)
target_link_libraries(gipfel-wasm PRIVATE gipfel_models gipfel_search)
# Settings, file formats, calibration and glue are compiled for size, which matters more there than speed.
foreach(target gipfel_base gipfel-wasm)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
file(GLOB formats core/records/*.cpp core/text/*.cpp models/*.cpp models/*/family.cpp models/*/*shape.cpp
                  models/line/equalised_layers.cpp models/line/units.cpp models/network/safetensors.cpp
                  search/analysis/*.cpp search/level.cpp)
set_source_files_properties(${formats} DIRECTORY core models search PROPERTIES COMPILE_OPTIONS -Os)
target_link_options(gipfel-wasm PRIVATE -msimd128 -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_ES6
  -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=${functions},_malloc,_free -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
