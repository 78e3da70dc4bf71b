# What `cmake --install` puts where. Each component is one Debian package.
include(GNUInstallDirs)
set(manual ${PROJECT_BINARY_DIR}/app/manual)
set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/trundle)

install(TARGETS trundle-cli COMPONENT cli)
if(TARGET trundle-plugin-host)
  # The programs look for it beside themselves, and then here.
  install(TARGETS trundle-plugin-host DESTINATION libexec/trundle COMPONENT cli)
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
