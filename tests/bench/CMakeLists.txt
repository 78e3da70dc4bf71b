find_library(MUJOCO mujoco REQUIRED)

add_executable(trundle_bench)
trundle_add_sources(trundle_bench engines/*.cpp mujoco/*.cpp)
trundle_expose_layer(trundle_bench tests)
target_compile_definitions(trundle_bench PRIVATE TRUNDLE_CLI="$<TARGET_FILE:trundle-cli>"
                           TRUNDLE_SKETCH="${PROJECT_SOURCE_DIR}/resources/sketches/balance")
target_link_libraries(trundle_bench PRIVATE trundle_physics ${MUJOCO} ${CMAKE_DL_LIBS})

# A second MuJoCo, to report beside the baseline: the folder that holds its include and lib.
if(DEFINED ENV{TRUNDLE_CURRENT_MUJOCO})
  set(prefix $ENV{TRUNDLE_CURRENT_MUJOCO})
  find_library(current mujoco PATHS ${prefix}/lib NO_DEFAULT_PATH NO_CACHE)
  if(NOT current)
    message(FATAL_ERROR "TRUNDLE_CURRENT_MUJOCO is ${prefix}, which has no MuJoCo in its lib folder")
  endif()
  add_library(current_mujoco MODULE mujoco/world.cpp)
  target_include_directories(current_mujoco SYSTEM PRIVATE ${prefix}/include)
  target_link_libraries(current_mujoco PRIVATE ${current})
  add_dependencies(trundle_bench current_mujoco)
  target_compile_definitions(trundle_bench PRIVATE CURRENT_MUJOCO="$<TARGET_FILE:current_mujoco>")
endif()
