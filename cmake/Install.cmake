# The layout is fixed, since the programs and the library find share/gipfel from where they lie.
include(CMakePackageConfigHelpers)

# One search path serves the build too. To change it later, CMake would pad it with empty entries,
# which stand for the working folder.
set_target_properties(gipfel gipfel-engine libgipfel PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib/gipfel" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
# The component `playing` is what other programs embed. The rest is `Unspecified`, and needs it.
install(TARGETS gipfel RUNTIME_DEPENDENCY_SET Unspecified RUNTIME DESTINATION bin)
install(TARGETS gipfel-engine RUNTIME_DEPENDENCY_SET playing RUNTIME DESTINATION bin COMPONENT playing)
install(TARGETS libgipfel EXPORT Gipfel RUNTIME_DEPENDENCY_SET playing LIBRARY DESTINATION lib COMPONENT playing)
if(TARGET mpi_link) # MPI itself stays behind: it must be the one that mpirun belongs to.
  set_target_properties(mpi_link PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS mpi_link LIBRARY DESTINATION lib/gipfel)
endif()
install(FILES frontends/c/gipfel.h DESTINATION include COMPONENT playing)
install(FILES models/default.safetensors models/potentials.safetensors DESTINATION share/gipfel COMPONENT playing)
install(DIRECTORY books configs examples models/panel suites DESTINATION share/gipfel)
install(FILES LICENSE DESTINATION share/doc/gipfel COMPONENT playing)
install(FILES README.md DESTINATION share/doc/gipfel)
install(DIRECTORY docs DESTINATION share/doc/gipfel)

install(EXPORT Gipfel NAMESPACE Gipfel:: FILE GipfelConfig.cmake DESTINATION lib/cmake/Gipfel COMPONENT playing)
write_basic_package_version_file(GipfelConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/gipfel.pc.in gipfel.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/GipfelConfigVersion.cmake DESTINATION lib/cmake/Gipfel COMPONENT playing)
install(FILES ${PROJECT_BINARY_DIR}/gipfel.pc DESTINATION lib/pkgconfig COMPONENT playing)

# Libraries that the system does not hold go along, so that the checkout can be deleted.
install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()" ALL_COMPONENTS)
foreach(component Unspecified playing)
  install(RUNTIME_DEPENDENCY_SET ${component}
          PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|util|pthread|resolv|cuda)\\.so"
          POST_EXCLUDE_REGEXES "^/lib" "^/usr/lib"
          DESTINATION lib/gipfel COMPONENT ${component})
endforeach()
# conda-forge's C++ library is nine tenths debugging symbols.
install(CODE "file(GLOB runtime \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/gipfel/libstdc++.so.*.*\")
              if(runtime)
                execute_process(COMMAND \"${CMAKE_STRIP}\" \${runtime} COMMAND_ERROR_IS_FATAL ANY)
              endif()" COMPONENT playing)
# MKL opens its kernels by name as it runs.
foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
  file(GLOB kernels ${prefix}/lib/libmkl_avx*.so.* ${prefix}/lib/libmkl_def.so.*
       ${prefix}/lib/libmkl_mc*.so.* ${prefix}/lib/libmkl_vml_*.so.*)
  if(GIPFEL_TRAINING)
    install(FILES ${kernels} DESTINATION lib/gipfel)
  endif()
endforeach()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME gipfel-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
include(CPack)
