find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cpp/*_test.cpp)
add_executable(teinei-tests ${sources})
target_link_libraries(teinei-tests PRIVATE teinei::teinei teinei_core GTest::gtest_main rapidcheck)
target_compile_options(teinei-tests PRIVATE -O0)
target_compile_definitions(teinei-tests PRIVATE TEINEI_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

if(TEINEI_TRAINER)
  add_executable(teinei-trainer-tests trainer/agreement_test.cpp)
  target_link_libraries(teinei-trainer-tests PRIVATE teinei_torch_model GTest::gtest_main)
endif()
