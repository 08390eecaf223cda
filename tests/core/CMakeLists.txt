gipfel_test(core SOURCES cases_test.cpp text/notation_test.cpp properties_test.cpp
  potentials/cases_test.cpp potentials/notation_test.cpp potentials/properties_test.cpp
  records/other_programs_test.cpp records/records_test.cpp records/typed_endings_test.cpp
  variants_test.cpp USES gipfel_core)
