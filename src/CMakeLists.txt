file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/trainer/")

file(GLOB_RECURSE tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.tsv)
add_custom_command(OUTPUT embedded_data.cpp DEPENDS ${tables} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/data -DOUTPUT=embedded_data.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

add_library(teinei_library STATIC ${sources} embedded_data.cpp)
add_library(teinei::teinei ALIAS teinei_library)
set_target_properties(teinei_library PROPERTIES OUTPUT_NAME teinei)
target_include_directories(teinei_library PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
# Only Highway's headers: its library times the processor's clock whenever it is loaded.
target_include_directories(teinei_library SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_features(teinei_library PUBLIC cxx_std_20)
set_source_files_properties(japanese/morphology.cpp PROPERTIES
  COMPILE_DEFINITIONS TEINEI_IPADIC_DIR="${TEINEI_IPADIC_DIR}")
set_source_files_properties(io/bundled_models.cpp PROPERTIES
  COMPILE_DEFINITIONS TEINEI_SOURCE_MODELS="${PROJECT_SOURCE_DIR}/models")

# The project's own programs and tests also see the internal headers and what those include.
add_library(teinei_internals INTERFACE)
target_include_directories(teinei_internals INTERFACE .)
target_link_libraries(teinei_internals INTERFACE
  fmt::fmt ICU::uc nlohmann_json::nlohmann_json PkgConfig::sentencepiece TBB::tbb)
target_link_libraries(teinei_library PRIVATE teinei_internals
  cld2::cld2 dnnl::dnnl ICU::i18n LibArchive::LibArchive mecab::mecab OpenMP::OpenMP_CXX)

if(TEINEI_TRAINER)
  add_subdirectory(trainer)
endif()
