cmake_minimum_required(VERSION 3.22)
project(teinei VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Measures and controls the formality of text, offline")
include(GNUInstallDirs)

option(TEINEI_TRAINER "Build the translation trainer, which needs libtorch" ON)
option(TEINEI_PYTHON "Build the Python module" OFF)
option(TEINEI_TESTS "Build the tests" OFF)
set(TEINEI_IPADIC_DIR /var/lib/mecab/dic/ipadic-utf8 CACHE PATH "MeCab's UTF-8 IPADIC")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-semantic-interposition)

# GCC 12 reports overlaps in std::string concatenation that cannot happen (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(cmake/dependencies.cmake)

add_subdirectory(src)
add_subdirectory(apps/server)
add_subdirectory(apps/cli)
if(TEINEI_PYTHON)
  add_subdirectory(python)
endif()
if(TEINEI_TESTS)
  add_subdirectory(tests)
endif()

if(NOT SKBUILD)
  include(cmake/packaging.cmake)
endif()
