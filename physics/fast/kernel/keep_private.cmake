# Copies the ELF object OBJECT to OUTPUT, with every function and virtual table in it made private.
# The linker then cannot hand a wide copy of a shared inline function to the rest of the program.
execute_process(COMMAND ${NM} --defined-only --extern-only ${OBJECT}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] [^\n]+| V _ZT[VTC][^\n]+" names "${symbols}")
list(TRANSFORM names REPLACE "^ . " "")
list(JOIN names "\n" names)
file(WRITE ${OUTPUT}.private "# Symbols of ${OBJECT}\n${names}\n")
# Without its group, a section is no longer one of several copies for the linker to choose from.
execute_process(COMMAND ${OBJCOPY} --remove-section=.group --localize-symbols=${OUTPUT}.private
                        ${OBJECT} ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
