gipfel_network_family(SOURCES family.cpp TORCH torch_transformer.cpp ONNX onnx_graph.cpp)
