# What `cmake --install` puts where. Each component is one Debian package.
include(GNUInstallDirs)
set(manual ${PROJECT_BINARY_DIR}/app/manual)
set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/trundle)

install(TARGETS trundle-cli COMPONENT cli)
if(TARGET trundle-plugin-host)
  # The programs look for it beside themselves, and then here.
  install(TARGETS trundle-plugin-host DESTINATION libexec/trundle COMPONENT cli)
  install(FILES app/hosts/plugin/trundle_python_host.py DESTINATION libexec/trundle COMPONENT cli)
endif()
if(TARGET trundle-firmware-host)
  install(TARGETS trundle-firmware-host DESTINATION libexec/trundle COMPONENT cli)
endif()
install(FILES resources/plugin/trundle_controller.h TYPE INCLUDE COMPONENT cli)
install(FILES ${manual}/trundle-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT cli)
install(FILES ${manual}/trundle-cli.bash DESTINATION ${completions} RENAME trundle-cli COMPONENT cli)
# Laid out as in the source, so that the manual's links hold.
install(FILES README.md LICENSE DESTINATION ${docs} COMPONENT cli)
install(DIRECTORY docs DESTINATION ${docs} COMPONENT cli PATTERN "*.sh" EXCLUDE)
install(DIRECTORY resources DESTINATION ${docs} COMPONENT cli PATTERN icons EXCLUDE)

if(TRUNDLE_PYTHON)
  # Debian's Python looks in another folder under each prefix, and the prefix is known only then.
  install(CODE "set(python_version ${TRUNDLE_PYTHON_VERSION})
                set(python_sitelib [[${TRUNDLE_PYTHON_SITELIB}]])" COMPONENT python)
  install(CODE [[
    set(python_folder lib/python${python_version}/site-packages)
    if(python_sitelib MATCHES "dist-packages$" AND CMAKE_INSTALL_PREFIX MATCHES "/usr/?$")
      set(python_folder lib/python3/dist-packages)
    elseif(python_sitelib MATCHES "dist-packages$" AND CMAKE_INSTALL_PREFIX MATCHES "/usr/local/?$")
      set(python_folder lib/python${python_version}/dist-packages)
    endif()]] COMPONENT python)
  install(TARGETS trundle_python_core DESTINATION [[${python_folder}/trundle]] COMPONENT python)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/python/trundle DESTINATION [[${python_folder}]]
          COMPONENT python FILES_MATCHING REGEX "\\.(py|pyi|typed)$" PATTERN __pycache__ EXCLUDE)
endif()

if(TRUNDLE_WINDOW)
  configure_file(packaging/desktop/trundle.1 ${manual}/trundle.1 @ONLY)
  install(TARGETS trundle COMPONENT window)
  install(FILES ${manual}/trundle.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT window)
  install(FILES ${manual}/trundle-cli.bash DESTINATION ${completions} RENAME trundle COMPONENT window)
  install(FILES packaging/desktop/trundle.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications
          COMPONENT window)
  install(FILES resources/icons/trundle.svg
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT window)
endif()
