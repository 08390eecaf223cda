gipfel_library(yaml SOURCES yaml/variants.cpp yaml/yaml.cpp USES gipfel_base HIDES yaml-cpp::yaml-cpp)
gipfel_outer(gipfel_yaml)

gipfel_library(html
  SOURCES report/html/axis.cpp report/html/board_drawing.cpp report/html/board_figure.cpp
          report/html/board_lines.cpp report/html/interval_chart.cpp report/html/line_chart.cpp
          report/html/markup.cpp report/html/page.cpp report/html/thinning.cpp
  USES gipfel_core)
gipfel_outer(gipfel_html)

gipfel_library(harness
  SOURCES console.cpp launch.cpp migration.cpp parts.cpp run.cpp run_folder.cpp stored_settings.cpp
          tensorboard.cpp
          cluster/coordinator.cpp cluster/launcher.cpp cluster/messages.cpp cluster/worker.cpp
          report/comparison.cpp report/metrics.cpp report/report.cpp
  USES gipfel_arena gipfel_html gipfel_yaml
  HIDES TBB::tbb ${CMAKE_DL_LIBS})
gipfel_outer(gipfel_harness)

if(TARGET gipfel_mpi_library)
  add_library(mpi_link MODULE cluster/mpi_link.cpp)
  target_include_directories(mpi_link PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(mpi_link PRIVATE gipfel_mpi_library)
  set_target_properties(mpi_link PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gipfel)
  add_dependencies(gipfel_harness mpi_link)
endif()
