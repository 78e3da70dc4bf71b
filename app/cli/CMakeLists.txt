find_package(CLI11 2 REQUIRED)

# A library, so that tests can run commands without starting a process.
add_library(trundle_commands STATIC)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
target_sources(trundle_commands PRIVATE ${sources})
trundle_expose_layer(trundle_commands app)
target_link_libraries(trundle_commands PUBLIC trundle_physics PRIVATE CLI11::CLI11)

add_executable(trundle-cli main.cpp)
target_link_libraries(trundle-cli PRIVATE trundle_commands)
