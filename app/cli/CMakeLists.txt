find_package(CLI11 2 REQUIRED)

# A library, so that tests can run commands without starting a process.
add_library(trundle_commands STATIC)
trundle_add_sources(trundle_commands *.cpp)
get_target_property(sources trundle_commands SOURCES)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
set_target_properties(trundle_commands PROPERTIES SOURCES "${sources}")
trundle_optimise(trundle_commands 1)
trundle_expose_layer(trundle_commands app)
trundle_share_with_python(trundle_commands)
target_link_libraries(trundle_commands PUBLIC trundle_physics PRIVATE CLI11::CLI11)

add_executable(trundle-cli main.cpp)
target_link_libraries(trundle-cli PRIVATE trundle_commands)
