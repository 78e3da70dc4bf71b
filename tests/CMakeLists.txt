find_package(GTest REQUIRED)
include(GoogleTest)

if(TRUNDLE_WINDOW)
  add_subdirectory(window)
endif()
