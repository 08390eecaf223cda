set(Python_EXECUTABLE ${GIPFEL_PYTHON})
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${GIPFEL_PYTHON} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(python_core NB_SUPPRESS_WARNINGS NOMINSIZE native/arrays.cpp native/environments.cpp
                    native/functions.cpp native/games.cpp native/module.cpp native/networks.cpp
                    native/outputs.cpp native/runs.cpp)
target_compile_options(nanobind-static PRIVATE -w)
gipfel_outer(python_core)
target_link_libraries(python_core PRIVATE gipfel_diagnose gipfel_experiments gipfel_samples gipfel_search)

# The package as it is installed. The module finds share/gipfel from where it lies.
set(package ${PROJECT_BINARY_DIR}/python/gipfel)
set_target_properties(python_core PROPERTIES OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY ${package}/_native
  GIPFEL_WITHOUT_TRAINING ON INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
foreach(model default.safetensors potentials.safetensors)
  configure_file(${PROJECT_SOURCE_DIR}/models/${model} ${package}/share/gipfel/${model} COPYONLY)
endforeach()
file(GLOB panel CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/panel/*.safetensors)
file(COPY ${panel} DESTINATION ${package}/share/gipfel/panel)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${panel})
foreach(book basic.txt standard.txt tournament.txt)
  configure_file(${PROJECT_SOURCE_DIR}/books/${book} ${package}/share/gipfel/books/${book} COPYONLY)
endforeach()
foreach(rules basic standard tournament ultimate)
  configure_file(${PROJECT_SOURCE_DIR}/suites/${rules}.json ${package}/share/gipfel/suites/${rules}.json COPYONLY)
endforeach()
foreach(source __init__.py _native/__init__.py batches.py diagnosis.py environments.py fingerprint.py
               functions.py model.py policies.py py.typed runs.py streams.py)
  configure_file(gipfel/${source} ${package}/${source} COPYONLY)
endforeach()

nanobind_add_stub(python_package MODULE core OUTPUT ${package}/_native/core.pyi PYTHON_PATH ${package}/_native
                  DEPENDS python_core)

if(SKBUILD)
  install(DIRECTORY ${package} DESTINATION . PATTERN __pycache__ EXCLUDE)
  install(CODE "set(module \"\${CMAKE_INSTALL_PREFIX}/gipfel/_native/$<TARGET_FILE_NAME:python_core>\")
                set(nm \"${CMAKE_NM}\")
                set(patchelf \"${GIPFEL_PATCHELF}\")")
  install(SCRIPT bundle.cmake)
endif()
