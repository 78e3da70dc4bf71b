find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_executable(window_tests)
trundle_add_sources(window_tests *.cpp)
trundle_join_folders(frame document editors plots support window)
trundle_expose_layer(window_tests tests)
trundle_optimise(window_tests 0)
target_link_libraries(window_tests PRIVATE trundle_ui trundle_physics GTest::gmock Qt6::Svg Qt6::Test)
target_precompile_headers(window_tests PRIVATE
  <gmock/gmock.h> <QAbstractButton> <QApplication> <QComboBox> <QLabel> <QLineEdit> <QMainWindow>
  <QTest> <QUndoStack> <filesystem> <thread>)
gtest_discover_tests(window_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120)

# docs/screenshots.sh runs this.
add_executable(window_pictures support/dialog_answer.cpp support/main.cpp support/window_test.cpp)
trundle_add_sources(window_pictures ../pictures/*.cpp)
target_link_libraries(window_pictures PRIVATE trundle_ui trundle_physics GTest::gmock Qt6::Svg Qt6::Test)
trundle_expose_layer(window_pictures tests)
trundle_optimise(window_pictures 0)
target_precompile_headers(window_pictures REUSE_FROM window_tests)

if(TRUNDLE_BENCH)
  add_executable(window_bench ../bench/window/main.cpp)
  target_link_libraries(window_bench PRIVATE trundle_ui trundle_physics)
endif()

# With no display, these must answer and not abort.
foreach(option help version)
  add_test(NAME Starting.Gives_${option}_WithNoDisplay COMMAND ${CMAKE_COMMAND} -E env --unset=DISPLAY
           --unset=WAYLAND_DISPLAY --unset=QT_QPA_PLATFORM $<TARGET_FILE:trundle> --${option})
endforeach()
