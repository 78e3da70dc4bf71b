find_package(PkgConfig REQUIRED)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet-float64)
# Debian's CMake package for xsimd asks for a library that it does not need.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)

add_library(trundle_physics STATIC)
trundle_add_sources(trundle_physics *.cpp)
trundle_expose_layer(trundle_physics physics)
target_link_libraries(trundle_physics PUBLIC trundle_core PRIVATE PkgConfig::Bullet)

# The fast engine's kernel is compiled once for each instruction set, and chosen at run time.
function(trundle_add_kernel name architecture)
  add_library(trundle_kernel_${name} OBJECT fast/kernel/kernel.cpp)
  target_link_libraries(trundle_kernel_${name} PRIVATE trundle_core)
  target_include_directories(trundle_kernel_${name} SYSTEM PRIVATE ${XSIMD_INCLUDE_DIR})
  trundle_expose_layer(trundle_kernel_${name} physics)
  target_compile_definitions(trundle_kernel_${name} PRIVATE TRUNDLE_KERNEL=${name}_kernel
                             TRUNDLE_ARCHITECTURE=xsimd::${architecture})
  set_target_properties(trundle_kernel_${name} PROPERTIES UNITY_BUILD OFF)
  if(NOT MSVC)
    # Optimised in every build, since kernel.cpp relies on inlining.
    target_compile_options(trundle_kernel_${name} PRIVATE -O2 -ffp-contract=fast -fno-math-errno ${ARGN})
  endif()
  target_sources(trundle_physics PRIVATE $<TARGET_OBJECTS:trundle_kernel_${name}>)
endfunction()

get_target_property(sources trundle_physics SOURCES)
list(FILTER sources EXCLUDE REGEX "/kernel/")
set_target_properties(trundle_physics PROPERTIES SOURCES "${sources}")
trundle_add_kernel(baseline default_arch)
# Only GCC flattens a kernel wholly. Clang leaves wide copies of shared functions, which the linker
# could hand to a processor that cannot run them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  trundle_add_kernel(avx2 avx2 -mavx2 -mfma)
  trundle_add_kernel(avx512 avx512f -mavx512f -mfma)
  target_compile_definitions(trundle_physics PRIVATE TRUNDLE_AVX_KERNELS)
endif()
