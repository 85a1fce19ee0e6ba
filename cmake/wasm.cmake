# The two wasm programs: `engine`, the API for the page and for JavaScript, which loads tables on
# demand, and `cli`, the command line for Node.
set(common
  -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB -sDYNAMIC_EXECUTION=0
  -sDEFAULT_TO_CXX=0 -sAUTO_NATIVE_LIBRARIES=0)

passlens_embed_tables(generic_table "^generic$")
add_executable(engine $<TARGET_OBJECTS:engine_objects> ${generic_table})
target_link_libraries(engine PRIVATE engine_settings)
set(exports malloc free pl_version pl_engine_new pl_engine_free pl_last_error pl_provide_table
  pl_open pl_close pl_start pl_stop pl_advance pl_seek pl_ask)
list(JOIN exports ",_" exports)
target_link_options(engine PRIVATE ${common}
  -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=wasmBinary -sALLOW_TABLE_GROWTH
  -sEXPORTED_FUNCTIONS=_${exports} -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32,addFunction)
set_target_properties(engine PROPERTIES SUFFIX .mjs)

target_link_options(cli PRIVATE ${common} -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
set_target_properties(cli PROPERTIES OUTPUT_NAME cli SUFFIX .mjs)
