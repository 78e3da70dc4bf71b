add_executable(trundle WIN32 main.cpp)
target_link_libraries(trundle PRIVATE trundle_ui trundle_physics)
