file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(teinei ${sources})
target_link_libraries(teinei PRIVATE teinei::teinei teinei_core teinei_server CLI11::CLI11)
# CLI11 runs once, and is slow to optimise.
set_source_files_properties(main.cpp audit_grammar.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_compile_definitions(teinei PRIVATE TEINEI_VERSION="${PROJECT_VERSION}")
