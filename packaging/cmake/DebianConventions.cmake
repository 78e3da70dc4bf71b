# Run by cpack on the staged files: Debian wants a copyright file, a changelog, and compression.
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  set(package ${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
  set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share)
  file(COPY ${CMAKE_CURRENT_LIST_DIR}/../debian/copyright NO_SOURCE_PERMISSIONS
       DESTINATION ${share}/doc/${package})
  file(WRITE ${share}/doc/${package}/changelog
       "${package} (${CPACK_PACKAGE_VERSION}) stable; urgency=medium\n\n"
       "  * The source's git history lists the changes.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
  file(GLOB man_pages ${share}/man/man1/*.1)
  execute_process(COMMAND gzip -9n ${share}/doc/${package}/changelog ${man_pages}
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
