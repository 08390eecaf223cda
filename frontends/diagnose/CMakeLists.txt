gipfel_library(diagnose SOURCES diagnose.cpp diagnosis_report.cpp
               USES gipfel_diagnosis HIDES gipfel_arena gipfel_html)
gipfel_outer(gipfel_diagnose)
