# The module as it is built, with the built programs first on the path.
function(trundle_add_python_test name)
  add_test(NAME Python.${name} COMMAND ${Python_EXECUTABLE} -B ${ARGN})
  set_tests_properties(Python.${name} PROPERTIES TIMEOUT 900 ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=set:${PROJECT_BINARY_DIR}/python")
endfunction()

file(GLOB tests CONFIGURE_DEPENDS *_test.py)
foreach(test IN LISTS tests)
  cmake_path(GET test STEM name)
  trundle_add_python_test(${name} ${test})
endforeach()
