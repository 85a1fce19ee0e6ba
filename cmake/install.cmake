# `cmake --install`: the command, the library, its header, and a package for find_package(passlens).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# It is a shared library so that only the pl_ names meet those of the program that links it.
add_library(passlens SHARED $<TARGET_OBJECTS:engine_objects> ${all_tables})
target_link_libraries(passlens PRIVATE engine_settings)
set_target_properties(passlens PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
add_dependencies(passlens engine_static) # which generates the tables that both compile

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/passlens")
install(TARGETS cli)
install(TARGETS passlens EXPORT passlens INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES engine/include/passlens.h TYPE INCLUDE)
install(EXPORT passlens NAMESPACE passlens:: FILE passlensConfig.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(passlensConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/passlensConfigVersion.cmake" DESTINATION "${package_folder}")
