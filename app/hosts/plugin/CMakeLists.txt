# Runs a user's controller apart from Trundle, so that its faults end only one run.
find_package(Threads REQUIRED)
add_executable(trundle-plugin-host library.cpp main.cpp)
target_include_directories(trundle-plugin-host PRIVATE
  $<TARGET_PROPERTY:trundle_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(trundle-plugin-host PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
add_dependencies(trundle_core trundle-plugin-host)
# python3 runs the other host, which the programs look for in the same place.
configure_file(trundle_python_host.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/trundle_python_host.py COPYONLY)
