set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # The sloppiness is what ccache needs to work with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

if(MSVC)
  add_compile_options(/W4 /utf-8)
else()
  # No fused multiply-add unless asked for, so that results do not depend on the compiler's mood.
  add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off)
  add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
if(TRUNDLE_SANITIZERS)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=${TRUNDLE_SANITIZERS} -fno-sanitize-recover=all -Wno-sign-conversion)
  add_link_options(-fsanitize=${TRUNDLE_SANITIZERS})
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TRUNDLE_WERROR})

# Gives `target` every source file under the current folder.
function(trundle_add_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  # Each folder's files are joined, so that the compiler and clang-tidy read the libraries' headers
  # once a folder. Private names must therefore differ within a folder.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Joins the files under several folders into one unit, where each alone would spend most of its time
# on the same headers and templates. Private names must then differ among them all.
function(trundle_join_folders group)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endfunction()

# Optimises a target less, if it spends its time in the libraries that it calls.
function(trundle_optimise target level)
  if(NOT MSVC AND NOT TRUNDLE_SANITIZERS)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
  endif()
endfunction()

# Lets a library be linked into the Python module as well as the programs, at no cost in speed.
function(trundle_share_with_python target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# Lets `target` and its users include "<layer>/…" and nothing else of the tree, so that an include
# against the grain does not compile. Any further arguments are folders that the layer may include.
function(trundle_expose_layer target layer)
  set(root ${PROJECT_BINARY_DIR}/layers/${layer})
  file(MAKE_DIRECTORY ${root})
  foreach(folder ${layer} ${ARGN})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} RESULT failure SYMBOLIC)
  endforeach()
  if(failure)  # Windows may forbid symbolic links
    set(root ${PROJECT_SOURCE_DIR})
  endif()
  target_include_directories(${target} PUBLIC ${root})
endfunction()
