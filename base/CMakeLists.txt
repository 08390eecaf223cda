gipfel_library(base SOURCES files.cpp numbers.cpp resources.cpp settings.cpp text.cpp version.cpp
               USES fmt::fmt HIDES gipfel_boost_headers ${CMAKE_DL_LIBS})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS GIPFEL_VERSION="${PROJECT_VERSION}")
if(NOT GIPFEL_HEADERS)
  target_sources(gipfel_base PRIVATE checksum.cpp file_writing.cpp json.cpp limits.cpp overrides.cpp)
  target_link_libraries(gipfel_base PUBLIC nlohmann_json::nlohmann_json)
endif()
