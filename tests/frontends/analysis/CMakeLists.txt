gipfel_test(analysis SOURCES analysis_test.cpp USES gipfel_analysis nlohmann_json::nlohmann_json)
