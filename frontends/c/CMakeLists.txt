add_library(libgipfel SHARED analyses.cpp games.cpp models.cpp records.cpp searches.cpp)
add_library(Gipfel::gipfel ALIAS libgipfel)
set_target_properties(libgipfel PROPERTIES OUTPUT_NAME gipfel EXPORT_NAME gipfel VERSION 1.0.0 SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(libgipfel INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                               $<INSTALL_INTERFACE:include>)
target_link_libraries(libgipfel PRIVATE gipfel_models gipfel_search)
if(GIPFEL_HEADERS)
  target_sources(libgipfel PRIVATE samples_absent.cpp)
else()
  target_sources(libgipfel PRIVATE samples.cpp)
  target_link_libraries(libgipfel PRIVATE gipfel_samples)
endif()

# The program that loads it may hold an older C++ library already, or none.
if(LINUX)
  target_link_options(libgipfel PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  if(NOT GIPFEL_SANITIZE)
    target_link_options(libgipfel PRIVATE -static-libstdc++ -static-libgcc
                                          $<$<CONFIG:Release>:LINKER:--strip-debug>)
  endif()
elseif(MINGW)
  target_link_options(libgipfel PRIVATE -static)
endif()
