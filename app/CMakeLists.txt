add_subdirectory(cli)
if(TRUNDLE_WINDOW)
  add_subdirectory(window)
endif()
