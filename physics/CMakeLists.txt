find_package(PkgConfig REQUIRED)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet-float64)

add_library(trundle_physics STATIC)
trundle_add_sources(trundle_physics *.cpp)
trundle_expose_layer(trundle_physics physics)
target_link_libraries(trundle_physics PUBLIC trundle_core PRIVATE PkgConfig::Bullet)
