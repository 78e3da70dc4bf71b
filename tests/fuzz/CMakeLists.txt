add_executable(trundle_fuzz fuzz.cpp)
target_link_libraries(trundle_fuzz PRIVATE trundle_core)
target_link_options(trundle_fuzz PRIVATE -fsanitize=fuzzer)
