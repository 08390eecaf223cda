gipfel_test(analysis SOURCES analysis_test.cpp sources_test.cpp USES gipfel_analysis gipfel_zip_library nlohmann_json::nlohmann_json)
