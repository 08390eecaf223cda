gipfel_library(base SOURCES files.cpp numbers.cpp resources.cpp settings.cpp text.cpp version.cpp USES fmt::fmt)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS GIPFEL_VERSION="${PROJECT_VERSION}")
