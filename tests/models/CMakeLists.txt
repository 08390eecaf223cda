gipfel_test(models SOURCES features_test.cpp model_file_test.cpp USES gipfel_models)
gipfel_test(inference SOURCES inference_test.cpp USES gipfel_torch_models)
