gipfel_library(base SOURCES files.cpp numbers.cpp resources.cpp settings.cpp text.cpp version.cpp
               USES fmt::fmt HIDES Iconv::Iconv)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS GIPFEL_VERSION="${PROJECT_VERSION}")
if(NOT EMSCRIPTEN)
  target_sources(gipfel_base PRIVATE checksum.cpp json.cpp limits.cpp overrides.cpp)
  target_link_libraries(gipfel_base PUBLIC nlohmann_json::nlohmann_json)
  target_include_directories(gipfel_base SYSTEM PRIVATE ${GIPFEL_BOOST_HEADERS})
endif()
