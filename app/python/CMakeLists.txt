find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h REQUIRED)
# The Python beside pybind11 is the system's on Debian and the environment's in conda, whatever
# comes first on the PATH.
cmake_path(GET PYBIND11_INCLUDE_DIR PARENT_PATH python_prefix)
find_program(Python_EXECUTABLE python3 HINTS ${python_prefix}/bin)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(TRUNDLE_PYTHON_VERSION ${Python_VERSION_MAJOR}.${Python_VERSION_MINOR} CACHE INTERNAL "")
set(TRUNDLE_PYTHON_SITELIB ${Python_SITELIB} CACHE INTERNAL "")

set(package ${PROJECT_BINARY_DIR}/python/trundle)
Python_add_library(trundle_python_core MODULE WITH_SOABI)
trundle_add_sources(trundle_python_core *.cpp)
trundle_optimise(trundle_python_core 0)
set_target_properties(trundle_python_core PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)
target_include_directories(trundle_python_core SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
target_link_libraries(trundle_python_core PRIVATE trundle_commands)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Another module's Eigen or {fmt} must not stand in for ours.
  target_link_options(trundle_python_core PRIVATE LINKER:--exclude-libs,ALL)
endif()

file(GLOB written CONFIGURE_DEPENDS trundle/*.py trundle/*.pyi trundle/py.typed)
add_custom_command(OUTPUT ${package}/_commands.py
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${written} ${package}
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/write_commands.py
          $<TARGET_FILE:trundle_python_core> ${package}/_commands.py
  DEPENDS trundle_python_core write_commands.py ${written} VERBATIM)
add_custom_target(trundle_python ALL DEPENDS ${package}/_commands.py)
