add_library(trundle_ui STATIC)
trundle_add_sources(trundle_ui *.cpp *.h)
foreach(folder pages plots widgets window)
  trundle_join_folders(${folder} ${folder})
endforeach()
trundle_optimise(trundle_ui 1)
trundle_expose_layer(trundle_ui ui)
set_target_properties(trundle_ui PROPERTIES AUTOMOC ON)
target_link_libraries(trundle_ui PUBLIC trundle_core Qt6::Widgets Qt6::Charts
                      PRIVATE $<TARGET_NAME_IF_EXISTS:Qt6::SerialPort> Qt6::Svg)
target_precompile_headers(trundle_ui PRIVATE
  <QAction> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QMenu> <QMouseEvent> <QPainter> <QSlider>
  <QTimer> <QToolButton> <algorithm> <any> <cmath> <filesystem> <functional> <memory> <optional>
  <stop_token> <thread> <variant>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(trundle_ui icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/icons
                 FILES ${icons})
qt_add_resources(trundle_ui theme PREFIX / BASE widgets
                 FILES widgets/theme/style.qss widgets/theme/presenting.qss)
