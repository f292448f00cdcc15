# What `cmake --install` installs, and the Debian package that CPack makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set_target_properties(keiro_client PROPERTIES EXPORT_NAME client)
set_target_properties(keiro_proto PROPERTIES EXPORT_NAME proto)
install(TARGETS keiro_client keiro_proto EXPORT KeiroTargets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/client/keiro" "${PROJECT_BINARY_DIR}/proto/keiro"
                  "${PROJECT_SOURCE_DIR}/proto/keiro"
        TYPE INCLUDE
        FILES_MATCHING PATTERN "*.h" PATTERN "*.proto" PATTERN connection.h EXCLUDE)

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Keiro")
write_basic_package_version_file(KeiroConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT KeiroTargets NAMESPACE Keiro:: DESTINATION "${config_folder}")
install(FILES KeiroConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/KeiroConfigVersion.cmake"
        DESTINATION "${config_folder}")

if(NOT TARGET keiro-server)
  return()
endif()
install(TARGETS keiro keiro-server)
install(FILES keiro.service DESTINATION lib/systemd/system)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Keiro authors" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "A pathfinding service for game servers: the server, its systemd unit, the\n"
    "keiro command, the API's protos and the C++ client library.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only find_package(Keiro) needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libabsl-dev, libgrpc++-dev, libprotobuf-dev, pkg-config, protobuf-compiler-grpc")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_SOURCE_DIR}/prerm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
