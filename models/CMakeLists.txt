gipfel_library(models
  SOURCES balanced_layers.cpp default_model.cpp eigen_evaluator.cpp features.cpp int8_evaluator.cpp int8_kernels.cpp int8_network.cpp
          model.cpp network_shape.cpp safetensors.cpp unit_steps.cpp line_units.cpp
  USES gipfel_core
  HIDES Eigen3::Eigen hwy::hwy nlohmann_json::nlohmann_json)

gipfel_library(torch_models
  SOURCES torch/device.cpp torch/line.cpp torch/network.cpp torch/torch_evaluator.cpp torch/transformer.cpp
  USES gipfel_models
  HIDES torch ${CMAKE_DL_LIBS})

configure_file(default.safetensors ${PROJECT_BINARY_DIR}/share/gipfel/default.safetensors COPYONLY)
