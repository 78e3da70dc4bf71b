find_library(MUJOCO mujoco REQUIRED)

add_executable(trundle_bench)
trundle_add_sources(trundle_bench engines/*.cpp)
trundle_expose_layer(trundle_bench tests)
target_compile_definitions(trundle_bench PRIVATE TRUNDLE_CLI="$<TARGET_FILE:trundle-cli>"
                           TRUNDLE_SKETCH="${PROJECT_SOURCE_DIR}/resources/sketches/balance")
target_link_libraries(trundle_bench PRIVATE trundle_physics ${MUJOCO})
