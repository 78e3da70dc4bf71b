# `cpack` makes trundle-cli, trundle for the window, and python3-trundle. Libraries are found by
# dpkg-shlibdeps.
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
# Only a controller that is written in Python needs it.
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS "python3 (>= 3.9)")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "arduino-builder, arduino-core-avr, bash-completion, gcc")
set(CPACK_DEBIAN_CLI_DESCRIPTION
"Trundle runs a controller on the heavier, off-balance, slick-floored and
tired-battery versions of a robot, and shows which of them fail.

This package has the command line and the manual. It needs no Qt.")

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME trundle)
# Qt loads its platforms as plug-ins, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS
    "trundle-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins, fonts-dejavu-core, hicolor-icon-theme")
# Its plug-in for SVG icons has a package of its own after Debian 12.
string(APPEND CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS ", qt6-svg-plugins | libqt6svg6 (<< 6.5)")
set(CPACK_DEBIAN_WINDOW_PACKAGE_SUGGESTS qt6-wayland)
set(CPACK_DEBIAN_WINDOW_DESCRIPTION
"Trundle runs a controller on the heavier, off-balance, slick-floored and
tired-battery versions of a robot, and shows which of them fail.

This package has the window, for editing, watching, tuning and teaching.")

if(TRUNDLE_PYTHON)
  set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-trundle)
  set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
  # The module loads into one minor version of Python. trundle-cli has the hosts of users' code.
  string(REGEX REPLACE ".*\\." "" python_minor ${TRUNDLE_PYTHON_VERSION})
  math(EXPR next_minor "${python_minor} + 1")
  string(JOIN ", " CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS "trundle-cli (= ${PROJECT_VERSION})"
         "python3 (>= 3.${python_minor}~)" "python3 (<< 3.${next_minor})" python3-numpy)
  set(CPACK_DEBIAN_PYTHON_PACKAGE_SUGGESTS python3-pandas)
  set(scripts ${PROJECT_SOURCE_DIR}/packaging/debian/python3-trundle)
  set(CPACK_DEBIAN_PYTHON_PACKAGE_CONTROL_EXTRA ${scripts}/postinst ${scripts}/prerm)
  set(CPACK_DEBIAN_PYTHON_PACKAGE_CONTROL_STRICT_PERMISSION ON)
  set(CPACK_DEBIAN_PYTHON_DESCRIPTION
"Trundle runs a controller on the heavier, off-balance, slick-floored and
tired-battery versions of a robot, and shows which of them fail.

This package has the Python module, which gives results as NumPy arrays.")
endif()

include(CPack)
