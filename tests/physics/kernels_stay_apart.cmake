# Fails if a wide kernel defines a symbol that the linker could take in place of a portable one.
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND ${NM} --defined-only --extern-only ${object}
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  if(NOT symbols MATCHES "_kernelE")
    message(FATAL_ERROR "${object} has no kernel")
  endif()
  string(REGEX MATCHALL " [TW] [^\n]+" functions "${symbols}")
  # A template on one instruction set's lanes has no other copy.
  list(FILTER functions EXCLUDE REGEX "5xsimd(4avx2|7avx512f)")
  if(functions)
    message(FATAL_ERROR "${object} shares functions with the rest of the program:\n${functions}")
  endif()
  # Such a function would run on every processor, before the program starts.
  execute_process(COMMAND ${NM} ${object} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  if(symbols MATCHES "_GLOBAL__sub_I|__cxx_global_var_init")
    message(FATAL_ERROR "${object} initialises a variable at start-up")
  endif()
endforeach()
