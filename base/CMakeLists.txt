gipfel_library(base SOURCES files.cpp numbers.cpp settings.cpp text.cpp)
