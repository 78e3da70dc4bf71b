add_executable(trundle_manual_writer)
trundle_add_sources(trundle_manual_writer *.cpp)
target_link_libraries(trundle_manual_writer PRIVATE trundle_commands)
set_target_properties(trundle_manual_writer PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)

add_custom_command(OUTPUT trundle-cli.1 trundle-cli.bash COMMAND trundle_manual_writer
                   DEPENDS trundle_manual_writer)
add_custom_target(trundle_manual ALL DEPENDS trundle-cli.1 trundle-cli.bash)
