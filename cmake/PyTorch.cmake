# Defines the target `torch` from the PyTorch of the Python that GIPFEL_PYTORCH names. PyTorch's own
# CMake package would ask for the CUDA toolkit, which Gipfel does not need and few users have.
execute_process(
  COMMAND ${GIPFEL_PYTORCH} -c
          "import torch; print(torch.__path__[0], int(torch.compiled_with_cxx11_abi()), sep=';')"
  OUTPUT_VARIABLE found OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "GIPFEL_PYTORCH is ${GIPFEL_PYTORCH}, which cannot import torch: ${status}")
endif()
list(POP_BACK found has_cxx11_abi folder)
if(NOT has_cxx11_abi)
  message(FATAL_ERROR "The PyTorch in ${folder} has the C++ ABI from before C++11. Install PyTorch 2.7 or newer")
endif()

# In a conda environment these are links, and the headers and all else lie beside their targets.
foreach(name torch torch_cpu c10)
  file(REAL_PATH ${folder}/lib/lib${name}.so lib${name})
endforeach()
get_filename_component(libraries ${libc10} DIRECTORY)
set(headers ${libraries}/../include)

add_library(torch INTERFACE IMPORTED)
# It brings headers of fmt and Protobuf too, which must not hide ours.
target_compile_options(torch INTERFACE -idirafter${headers} -idirafter${headers}/torch/csrc/api/include)
# Nothing calls libtorch itself, but it loads the CUDA part.
target_link_libraries(torch INTERFACE "-Wl,--push-state,--no-as-needed" ${libtorch} "-Wl,--pop-state"
                                      ${libtorch_cpu} ${libc10})
target_link_options(torch INTERFACE LINKER:--allow-shlib-undefined)
# That folder may hold other versions of TBB, fmt and libstdc++, so ours are searched first.
foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
  target_link_options(torch INTERFACE LINKER:-rpath,${prefix}/lib)
endforeach()
