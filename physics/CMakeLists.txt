find_package(PkgConfig REQUIRED)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet-float64)
# Debian's CMake package for xsimd asks for a library that it does not need.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)

add_library(trundle_physics STATIC)
trundle_add_sources(trundle_physics *.cpp)
trundle_expose_layer(trundle_physics physics)
trundle_share_with_python(trundle_physics)
target_link_libraries(trundle_physics PUBLIC trundle_core PRIVATE PkgConfig::Bullet)

# Left alone, GCC keeps small arrays of lanes in memory and copies them in pieces, which stalls the
# next load. That costs a quarter of the speed. clang-tidy does not know the flags that prevent it.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mmove-max=256 TRUNDLE_TUNE_KERNELS)

# The fast engine's kernel is compiled once for each instruction set, and chosen at run time.
function(trundle_add_kernel name architecture bits)
  add_library(trundle_kernel_${name} OBJECT fast/kernel/kernel.cpp)
  target_link_libraries(trundle_kernel_${name} PRIVATE trundle_core)
  target_include_directories(trundle_kernel_${name} SYSTEM PRIVATE ${XSIMD_INCLUDE_DIR})
  trundle_expose_layer(trundle_kernel_${name} physics)
  trundle_share_with_python(trundle_kernel_${name})
  target_compile_definitions(trundle_kernel_${name} PRIVATE TRUNDLE_KERNEL=${name}_kernel
                             TRUNDLE_ARCHITECTURE=xsimd::${architecture})
  set_target_properties(trundle_kernel_${name} PROPERTIES UNITY_BUILD OFF)
  if(NOT MSVC)
    # Optimised in every build, since kernel.cpp relies on inlining.
    target_compile_options(trundle_kernel_${name} PRIVATE -O2 -ffp-contract=fast -fno-math-errno ${ARGN})
  endif()
  if(TRUNDLE_TUNE_KERNELS)
    target_compile_options(trundle_kernel_${name} PRIVATE -mmove-max=${bits} -mstore-max=${bits}
                           --param=sra-max-scalarization-size-Ospeed=2048)
  endif()
  target_sources(trundle_physics PRIVATE $<TARGET_OBJECTS:trundle_kernel_${name}>)
endfunction()

get_target_property(sources trundle_physics SOURCES)
list(FILTER sources EXCLUDE REGEX "/kernel/")
set_target_properties(trundle_physics PROPERTIES SOURCES "${sources}")
trundle_add_kernel(baseline default_arch 128)
# Only GCC flattens a kernel wholly. Clang leaves wide copies of shared functions, which the linker
# could hand to a processor that cannot run them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  trundle_add_kernel(avx2 avx2 256 -mavx2 -mfma)
  trundle_add_kernel(avx512 avx512f 512 -mavx512f -mfma)
  target_compile_definitions(trundle_physics PRIVATE TRUNDLE_AVX_KERNELS)
endif()
