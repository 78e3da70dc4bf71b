# Builds with the active conda environment's compiler and libraries.
set(CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX} CACHE PATH "The conda environment")
# The system's libraries were built against another C++ library and another Qt.
set(CMAKE_IGNORE_PREFIX_PATH / /usr /usr/local)
