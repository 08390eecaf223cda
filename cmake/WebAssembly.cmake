# The C library without its files, for the npm package. scripts/web runs this.
set(GIPFEL_HEADERS "" CACHE PATH "A folder with the headers of Eigen, fmt, Highway and nlohmann-json")
add_compile_options(-msimd128 -fwasm-exceptions "SHELL:-idirafter ${GIPFEL_HEADERS}"
                    "SHELL:-idirafter ${GIPFEL_HEADERS}/eigen3")
add_compile_definitions(FMT_HEADER_ONLY FMT_USE_LOCALE=0 HWY_COMPILE_ONLY_STATIC)
foreach(library Eigen3::Eigen fmt::fmt hwy::hwy Iconv::Iconv nlohmann_json::nlohmann_json Threads::Threads)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
foreach(layer base core models search)
  add_subdirectory(${layer})
endforeach()

file(READ frontends/c/gipfel.h header)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS frontends/c/gipfel.h)
string(REGEX MATCHALL "gipfel_(game|model|search)_[a-z_]+\\(" functions "${header}")
list(FILTER functions EXCLUDE REGEX "_load")
list(TRANSFORM functions REPLACE "(.*)\\(" "_\\1")
list(JOIN functions "," functions)

add_executable(gipfel-wasm frontends/c/games.cpp frontends/c/models.cpp frontends/c/searches.cpp)
target_link_libraries(gipfel-wasm PRIVATE gipfel_models gipfel_search_threads)
target_link_options(gipfel-wasm PRIVATE -msimd128 -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_ES6
  -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=${functions},_malloc,_free -sEXPORTED_RUNTIME_METHODS=UTF8ToString)
