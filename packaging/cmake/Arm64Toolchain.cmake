# Cross-compiles for 64-bit Arm on Debian, with the libraries that apt installs as NAME:arm64.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(PKG_CONFIG_EXECUTABLE aarch64-linux-gnu-pkg-config CACHE FILEPATH "")
# It runs the tests, and the program that writes the man page.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
# GCC would note, hundreds of times, that version 10 changed how it passes vectors.
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
