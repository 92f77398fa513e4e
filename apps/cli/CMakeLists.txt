file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(teinei ${sources})
target_link_libraries(teinei PRIVATE teinei::teinei teinei_core CLI11::CLI11)
# CLI11 runs once, and is slow to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_compile_definitions(teinei PRIVATE TEINEI_VERSION="${PROJECT_VERSION}")
