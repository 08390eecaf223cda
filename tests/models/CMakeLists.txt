gipfel_test(models SOURCES line/features_test.cpp model_file_test.cpp USES gipfel_models)
if(GIPFEL_TRAINING)
  gipfel_test(inference SOURCES inference_test.cpp line/quick_network_test.cpp potentials_test.cpp
              USES gipfel_inference torch)
endif()
if(GIPFEL_TRAINING AND TARGET gipfel_onnx_library)
  gipfel_test(onnx SOURCES onnx_test.cpp USES gipfel_inference gipfel_onnx nlohmann_json::nlohmann_json)
endif()
