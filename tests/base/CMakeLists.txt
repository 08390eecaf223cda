gipfel_test(base SOURCES files_test.cpp limits_test.cpp math_test.cpp settings_test.cpp text_test.cpp USES gipfel_base)
