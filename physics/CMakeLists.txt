find_package(PkgConfig REQUIRED)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet-float64)
# Debian's CMake package for xsimd asks for a library that it does not need.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)

add_library(trundle_physics STATIC)
trundle_add_sources(trundle_physics *.cpp)
trundle_expose_layer(trundle_physics physics)
trundle_share_with_python(trundle_physics)
target_link_libraries(trundle_physics PUBLIC trundle_core PRIVATE PkgConfig::Bullet)
target_include_directories(trundle_physics SYSTEM PRIVATE ${XSIMD_INCLUDE_DIR})

# Left alone, GCC keeps small arrays of lanes in memory and copies them in pieces, which stalls the
# next load, and it orders a step so that too many numbers wait for a register. Together these cost
# a third of the speed. clang-tidy does not know the flags that prevent it.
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
                           --param=sra-max-scalarization-size-Ospeed=2048 -fpeel-loops
                           -flive-range-shrinkage -fno-tree-ter -fno-tree-sink)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT MSVC AND NOT TRUNDLE_SANITIZERS)
    # Clang flattens only one level of calls.
    target_compile_options(trundle_kernel_${name} PRIVATE "SHELL:-mllvm -inline-threshold=2000")
  endif()
endfunction()

# A wide kernel must leave no copy of a shared function, which the linker could hand to a processor
# that cannot run it. GCC inlines them all. What Clang leaves is made private afterwards.
function(trundle_add_wide_kernel name)
  trundle_add_kernel(${ARGV})
  set(object $<TARGET_OBJECTS:trundle_kernel_${name}>)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(trundle_kernel_${name} PRIVATE -fno-lto -fno-addrsig)
    set(private ${CMAKE_CURRENT_BINARY_DIR}/${name}_kernel.o)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/fast/kernel/keep_private.cmake)
    add_custom_command(OUTPUT ${private} DEPENDS trundle_kernel_${name} ${object} ${script} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DOBJECT=${object}
              -DOUTPUT=${private} -P ${script})
    set(object ${private})
  endif()
  target_sources(trundle_physics PRIVATE ${object})
  set_property(TARGET trundle_physics APPEND PROPERTY TRUNDLE_WIDE_KERNELS ${object})
endfunction()

get_target_property(sources trundle_physics SOURCES)
list(FILTER sources EXCLUDE REGEX "/kernel/")
set_target_properties(trundle_physics PROPERTIES SOURCES "${sources}")
trundle_add_kernel(baseline default_arch 128)
target_sources(trundle_physics PRIVATE $<TARGET_OBJECTS:trundle_kernel_baseline>)
# The sanitizers see the same source in the baseline kernel, so they are spared the wide ones.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT TRUNDLE_SANITIZERS AND
   (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR
    (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")))
  trundle_add_wide_kernel(avx2 avx2 256 -mavx2 -mfma)
  trundle_add_wide_kernel(avx512 avx512f 512 -mavx512f -mfma)
  target_compile_definitions(trundle_physics PRIVATE TRUNDLE_AVX_KERNELS)
endif()
