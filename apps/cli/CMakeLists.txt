file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(teinei ${sources})
target_link_libraries(teinei PRIVATE teinei::teinei teinei_internals CLI11::CLI11)
# CLI11 runs once, and is slow to optimise.
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS TEINEI_VERSION="${PROJECT_VERSION}")
