add_library(teinei_torch_model STATIC transformer.cpp)
target_link_libraries(teinei_torch_model PUBLIC teinei_core ${TORCH_LIBRARIES})
# The time is spent inside libtorch, and its headers are slow to optimise.
target_compile_options(teinei_torch_model PUBLIC -O1)

add_executable(teinei-trainer main.cpp)
target_link_libraries(teinei-trainer PRIVATE teinei_torch_model)
