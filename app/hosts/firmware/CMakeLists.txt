# Emulates a user's firmware apart from Trundle, so that its faults end only one run.
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt 9 REQUIRED)
find_path(SIMAVR_INCLUDE_DIR sim_avr.h PATH_SUFFIXES simavr REQUIRED)
find_library(SIMAVR simavr REQUIRED)
find_library(ELF elf REQUIRED)
find_library(DW dw REQUIRED)

add_executable(trundle-firmware-host)
trundle_add_sources(trundle-firmware-host *.cpp)
trundle_join_folders(firmware_host .)
trundle_expose_layer(trundle-firmware-host app)
target_include_directories(trundle-firmware-host PRIVATE
  $<TARGET_PROPERTY:trundle_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(trundle-firmware-host SYSTEM PRIVATE ${SIMAVR_INCLUDE_DIR})
target_link_libraries(trundle-firmware-host PRIVATE ${DW} Eigen3::Eigen ${ELF} fmt::fmt ${SIMAVR})
add_dependencies(trundle_core trundle-firmware-host)
