# What `cmake --install` and the Debian package hold.
include(CMakePackageConfigHelpers)

# Installed as one shared library, so that its users need none of its dependencies' headers.
add_library(teinei_shared SHARED $<TARGET_OBJECTS:teinei_library> $<TARGET_OBJECTS:teinei_core>)
target_link_libraries(teinei_shared PRIVATE teinei_library)
target_include_directories(teinei_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(teinei_shared INTERFACE cxx_std_20)
set_target_properties(teinei_shared PROPERTIES OUTPUT_NAME teinei EXPORT_NAME teinei
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/teinei)
write_basic_package_version_file(teineiConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS teinei_shared EXPORT library)
install(EXPORT library NAMESPACE teinei:: FILE teineiConfig.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/teineiConfigVersion.cmake DESTINATION ${package_folder})
install(DIRECTORY include/teinei TYPE INCLUDE)
install(DIRECTORY models DESTINATION share/teinei)
install(FILES LICENSE DESTINATION share/doc/teinei RENAME copyright)
install(TARGETS teinei)
if(TEINEI_TRAINER)
  install(TARGETS teinei-trainer)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Teinei project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS mecab-ipadic-utf8)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
