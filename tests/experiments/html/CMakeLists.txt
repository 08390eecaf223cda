gipfel_test(html SOURCES axis_test.cpp page_test.cpp USES gipfel_html gipfel_base)
