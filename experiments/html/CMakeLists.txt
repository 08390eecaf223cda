gipfel_library(html SOURCES axis.cpp board_figure.cpp interval_chart.cpp line_chart.cpp markup.cpp page.cpp thinning.cpp
               USES gipfel_core)
