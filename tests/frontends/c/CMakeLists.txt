gipfel_test(library SOURCES library_test.cpp USES libgipfel gipfel_engine gipfel_selfplay)
string(COMPARE NOTEQUAL "${GIPFEL_SANITIZE}" "" is_sanitized)
target_compile_definitions(library_test PRIVATE GIPFEL_SANITIZED=${is_sanitized})
add_dependencies(library_test self_play ponder)
