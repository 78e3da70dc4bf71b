find_package(GTest REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet-float64)
find_library(RAPIDCHECK rapidcheck REQUIRED)
include(GoogleTest)

add_executable(trundle_tests)
set(TRUNDLE_TEST_FILES "core/*.cpp;physics/*.cpp;app/*.cpp;release/*.cpp"
    CACHE STRING "The sources of trundle_tests, as patterns under tests")
trundle_add_sources(trundle_tests support/*.cpp ${TRUNDLE_TEST_FILES})
trundle_join_folders(app app release)
trundle_join_folders(core core)
trundle_join_folders(physics physics)
trundle_expose_layer(trundle_tests tests)
trundle_optimise(trundle_tests 0)
# On one file, so that ccache can share the rest between checkouts.
set_source_files_properties(support/support.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS TRUNDLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(trundle_tests PRIVATE trundle_commands Eigen3::Eigen PkgConfig::Bullet
                      GTest::gmock GTest::gtest_main ${RAPIDCHECK} yaml-cpp)
target_precompile_headers(trundle_tests PRIVATE <gmock/gmock.h> <fmt/format.h> <filesystem>)
gtest_discover_tests(trundle_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES TIMEOUT 600)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(system)
endif()

if(TARGET trundle_kernel_avx2)
  get_target_property(kernels trundle_physics TRUNDLE_WIDE_KERNELS)
  add_test(NAME Fast.WideKernelsShareNoCode
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${kernels}"
      -P ${CMAKE_CURRENT_SOURCE_DIR}/physics/kernels_stay_apart.cmake)
endif()

if(TRUNDLE_WINDOW)
  add_subdirectory(ui)
endif()

if(TRUNDLE_PYTHON)
  add_subdirectory(python)
endif()
