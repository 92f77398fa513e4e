file(GLOB_RECURSE embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/* ${PROJECT_SOURCE_DIR}/web/*)
add_custom_command(OUTPUT embedded_data.cpp DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=embedded_data.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

# What the trainer needs too. It cannot link the rest, since SentencePiece's private copy of protobuf
# crashes libtorch's. The project's own programs and tests reach the internal headers through it.
file(GLOB core_sources CONFIGURE_DEPENDS
  engine/*.cpp io/*.cpp parallel/*.cpp text/*.cpp training/examples.cpp training/plan.cpp)
add_library(teinei_core STATIC ${core_sources} embedded_data.cpp)
target_include_directories(teinei_core PUBLIC . ${PROJECT_SOURCE_DIR}/include)
# Only Highway's headers: its library times the processor's clock whenever it is loaded.
target_include_directories(teinei_core SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(teinei_core
  PUBLIC fmt::fmt ICU::uc nlohmann_json::nlohmann_json TBB::tbb
  PRIVATE CURL::libcurl dnnl::dnnl LibArchive::LibArchive OpenMP::OpenMP_CXX)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/trainer/")
list(REMOVE_ITEM sources ${core_sources})
add_library(teinei_library STATIC ${sources})
add_library(teinei::teinei ALIAS teinei_library)
target_include_directories(teinei_library PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_features(teinei_library PUBLIC cxx_std_20)
target_link_libraries(teinei_library PRIVATE teinei_core
  cld2::cld2 EXPAT::EXPAT ICU::i18n mecab::mecab SQLiteCpp
  PkgConfig::md4c PkgConfig::sentencepiece PkgConfig::toml PkgConfig::yaml)

set_source_files_properties(japanese/morphology.cpp PROPERTIES
  COMPILE_DEFINITIONS TEINEI_IPADIC_DIR="${TEINEI_IPADIC_DIR}")
set_source_files_properties(io/bundled_models.cpp PROPERTIES
  COMPILE_DEFINITIONS TEINEI_SOURCE_MODELS="${PROJECT_SOURCE_DIR}/models")

if(TEINEI_TRAINER)
  add_subdirectory(trainer)
endif()
