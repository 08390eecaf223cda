find_package(Threads REQUIRED)
find_path(GIPFEL_BOOST_HEADERS boost/crc.hpp REQUIRED) # Its headers alone come with no CMake package.
add_library(gipfel_boost_headers INTERFACE IMPORTED)
target_include_directories(gipfel_boost_headers INTERFACE ${GIPFEL_BOOST_HEADERS})
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
if(GIPFEL_TRAINING AND GIPFEL_PYTORCH)
  include(cmake/PyTorch.cmake)
elseif(GIPFEL_TRAINING)
  find_package(Torch REQUIRED)
endif()
if(GIPFEL_TRAINING)
  # PyTorch's own builds export parts of the C++ runtime, and their std::filesystem::remove_all
  # crashes. The library that is loaded first supplies a symbol.
  target_link_options(torch INTERFACE LINKER:--push-state,--no-as-needed,-lstdc++,--pop-state)
endif()

find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

find_package(zstd REQUIRED)

if(NOT SKBUILD) # The programs alone need these.
  find_package(CLI11 REQUIRED)
  # Debian's CMake package for libzip asks for its tools too.
  find_path(GIPFEL_ZIP_HEADERS zip.h REQUIRED)
  find_library(GIPFEL_ZIP zip REQUIRED)
  add_library(gipfel_zip_library INTERFACE IMPORTED)
  target_include_directories(gipfel_zip_library INTERFACE ${GIPFEL_ZIP_HEADERS})
  target_link_libraries(gipfel_zip_library INTERFACE ${GIPFEL_ZIP})
endif()

# ONNX's own CMake package differs from version to version, and LibTorch's can clash with it.
find_path(GIPFEL_ONNX_HEADERS onnx/checker.h)
find_library(GIPFEL_ONNX onnx)
find_library(GIPFEL_ONNX_PROTO onnx_proto)
find_package(Protobuf QUIET CONFIG)
if(NOT TARGET protobuf::libprotobuf)
  find_package(Protobuf QUIET)
endif()
# PyTorch may bring a Protobuf of its own, which would clash with ONNX's.
if(GIPFEL_ONNX_HEADERS AND GIPFEL_ONNX AND TARGET protobuf::libprotobuf AND NOT GIPFEL_PYTORCH)
  add_library(gipfel_onnx_library INTERFACE IMPORTED)
  target_include_directories(gipfel_onnx_library INTERFACE ${GIPFEL_ONNX_HEADERS})
  target_compile_definitions(gipfel_onnx_library INTERFACE ONNX_NAMESPACE=onnx ONNX_ML=1)
  target_link_libraries(gipfel_onnx_library INTERFACE ${GIPFEL_ONNX} ${GIPFEL_ONNX_PROTO}
                                                      protobuf::libprotobuf)
else()
  message(STATUS "There is no ONNX library, so `gipfel export --format onnx` is left out")
endif()

find_path(GIPFEL_ORT_HEADERS onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime onnxruntime/core/session)
find_library(GIPFEL_ORT onnxruntime)
if(GIPFEL_ORT_HEADERS AND GIPFEL_ORT)
  add_library(gipfel_onnx_runtime INTERFACE IMPORTED)
  target_include_directories(gipfel_onnx_runtime INTERFACE ${GIPFEL_ORT_HEADERS})
  target_compile_definitions(gipfel_onnx_runtime INTERFACE GIPFEL_ONNX_RUNTIME)
  target_link_libraries(gipfel_onnx_runtime INTERFACE ${GIPFEL_ORT})
else()
  message(STATUS "There is no ONNX Runtime, so ONNX files cannot play")
endif()

# FindMPI runs the compiler wrapper, which conda's needs an activated environment for.
if(GIPFEL_MPI)
  find_path(GIPFEL_MPI_HEADERS mpi.h HINTS ENV MPI_HOME
            PATH_SUFFIXES include ${CMAKE_LIBRARY_ARCHITECTURE}/openmpi)
  find_library(GIPFEL_MPI_LIBRARY mpi HINTS ENV MPI_HOME PATH_SUFFIXES lib lib64)
  find_program(GIPFEL_MPIRUN mpirun HINTS ENV MPI_HOME PATH_SUFFIXES bin)
endif()
if(GIPFEL_MPI AND GIPFEL_MPI_HEADERS AND GIPFEL_MPI_LIBRARY)
  add_library(gipfel_mpi_library INTERFACE IMPORTED)
  target_include_directories(gipfel_mpi_library INTERFACE ${GIPFEL_MPI_HEADERS})
  target_compile_definitions(gipfel_mpi_library INTERFACE OMPI_SKIP_MPICXX)
  target_link_libraries(gipfel_mpi_library INTERFACE ${GIPFEL_MPI_LIBRARY})
endif()
