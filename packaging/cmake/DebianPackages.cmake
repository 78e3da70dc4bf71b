# `cpack` makes trundle-cli, and trundle for the window. Libraries are found by dpkg-shlibdeps.
set(CPACK_PACKAGE_CONTACT "The Trundle contributors <trundle@example.org>"
    CACHE STRING "The maintainer that the packages name")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_SOURCE_DIR}/build/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianConventions.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator for wheeled robots as they really get built")

set(CPACK_DEBIAN_CLI_PACKAGE_NAME trundle-cli)
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "arduino-builder, arduino-core-avr, bash-completion, gcc")
set(CPACK_DEBIAN_CLI_DESCRIPTION
"Trundle runs a controller on the heavier, off-balance, slick-floored and
tired-battery versions of a robot, and shows which of them fail.

This package has the command line and the manual. It needs no Qt.")

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME trundle)
# Qt loads its platforms as plug-ins, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS
    "trundle-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins, fonts-dejavu-core, hicolor-icon-theme")
set(CPACK_DEBIAN_WINDOW_PACKAGE_SUGGESTS qt6-wayland)
set(CPACK_DEBIAN_WINDOW_DESCRIPTION
"Trundle runs a controller on the heavier, off-balance, slick-floored and
tired-battery versions of a robot, and shows which of them fail.

This package has the window, for editing, watching, tuning and teaching.")

include(CPack)
