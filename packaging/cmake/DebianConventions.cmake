# Run by cpack on the staged files: Debian wants man pages compressed, and a copyright file.
file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/*.1)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  file(COPY ${CMAKE_CURRENT_LIST_DIR}/../debian/copyright NO_SOURCE_PERMISSIONS DESTINATION
       ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
endforeach()
