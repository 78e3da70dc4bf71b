find_library(ASSIMP assimp REQUIRED)
# Only headers are needed, and conda-forge ships them with no CMake package.
find_path(BOOST_INCLUDE_DIR boost/math/distributions.hpp REQUIRED)
find_library(CMINPACK cminpack REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_library(FASTCDR fastcdr REQUIRED)
find_package(fmt 9 REQUIRED)
find_library(GIT2 git2 REQUIRED)
find_library(GLPK glpk REQUIRED)
find_package(Iconv REQUIRED)
find_library(LZ4 lz4 REQUIRED)
find_library(MAGIC magic REQUIRED)
find_library(MUPARSER muparser REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(SQLITE sqlite3 REQUIRED)
find_package(Threads REQUIRED)
find_library(TINYXML2 tinyxml2 REQUIRED)
find_package(tomlplusplus 3 REQUIRED)
find_library(YAML_CPP yaml-cpp REQUIRED)
find_library(ZLIB z REQUIRED)
find_library(ZSTD zstd REQUIRED)

include(${PROJECT_SOURCE_DIR}/packaging/cmake/EmbedStudies.cmake)
add_library(trundle_core STATIC)
foreach(folder studies lessons presets catalogue plugin export)
  trundle_embed_studies(${folder} ${CMAKE_CURRENT_BINARY_DIR}/built_in_${folder}.cpp)
  target_sources(trundle_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_${folder}.cpp)
endforeach()
trundle_add_sources(trundle_core *.cpp)
trundle_join_folders(analysis_explain analysis/bounds analysis/linear analysis/integrators)
trundle_join_folders(analysis_explore analysis/assurance analysis/search analysis/sensitivity
                     analysis/tolerance analysis/tune)
trundle_join_folders(analysis_simulate analysis/agreement analysis/envelope analysis/qualify
                     analysis/run analysis/sweep analysis/verify)
trundle_join_folders(analysis_design analysis/compare analysis/export analysis/limits analysis/mark
                     analysis/size)
trundle_join_folders(analysis_own_robot analysis/calibrate analysis/fit analysis/import)
trundle_join_folders(basics files math parts)
trundle_join_folders(export export)
trundle_join_folders(logs import/logs)
trundle_join_folders(new_studies analysis/new_robot appearance catalogue import/described import/draft)
trundle_join_folders(output analysis/shards charts report results)
trundle_join_folders(robots robots control)
trundle_join_folders(legged robots/legged)
trundle_join_folders(run run)
trundle_join_folders(firmware run/firmware study/firmware analysis/firmware)
trundle_expose_layer(trundle_core core resources)
trundle_share_with_python(trundle_core)
set_source_files_properties(version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_DEFINITIONS TRUNDLE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(trundle_core PRIVATE
  <fmt/format.h> <fmt/ranges.h> <algorithm> <cmath> <filesystem> <functional> <map> <memory> <mutex>
  <numeric> <optional> <set> <span> <stop_token> <string> <vector>)
# Eigen would order its sums by the processor's cache sizes, and a fit to a hunting loop turns that
# rounding into another answer.
target_compile_definitions(trundle_core PUBLIC EIGEN_NO_CPUID)
target_include_directories(trundle_core SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_link_libraries(trundle_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE ${ASSIMP} ${CMINPACK} Eigen3::Eigen ${FASTCDR} ${GIT2} ${GLPK} Iconv::Iconv
          ${LZ4} ${MAGIC} ${MUPARSER} OpenSSL::Crypto ${SQLITE} ${TINYXML2} tomlplusplus::tomlplusplus
          ${YAML_CPP} ${ZLIB} ${ZSTD})
