gipfel_library(html SOURCES axis.cpp interval_chart.cpp line_chart.cpp markup.cpp page.cpp thinning.cpp
               HIDES gipfel_base fmt::fmt)
