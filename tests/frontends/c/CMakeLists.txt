gipfel_test(library SOURCES library_test.cpp USES libgipfel gipfel_engine gipfel_selfplay)
target_compile_definitions(library_test PRIVATE GIPFEL_SANITIZED=$<BOOL:${GIPFEL_SANITIZE}>)
add_dependencies(library_test self_play ponder)
