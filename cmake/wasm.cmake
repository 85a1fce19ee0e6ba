# The wasm programs:
# - cli, the command line for Node;
# - engine, the whole API, for the package's module;
# - page/PASS, the API with that one pass and compiled for size, so that a first visit fetches little.
# The last two load tables on demand, and share engine.mjs as their loader.
set(common
  -sMODULARIZE -sEXPORT_ES6 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB -sDYNAMIC_EXECUTION=0
  -sDEFAULT_TO_CXX=0 -sAUTO_NATIVE_LIBRARIES=0)

target_link_options(cli PRIVATE ${common} -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
set_target_properties(cli PROPERTIES OUTPUT_NAME cli SUFFIX .mjs)

passlens_embed_tables(generic_table "^generic$")
add_library(generic_table OBJECT ${generic_table})
target_link_libraries(generic_table PRIVATE engine_settings)

function(passlens_add_engine name)
  add_executable(${name} ${ARGN} $<TARGET_OBJECTS:generic_table>)
  target_link_libraries(${name} PRIVATE engine_settings)
  set(exports malloc free pl_version pl_engine_new pl_engine_free pl_last_error pl_provide_table
    pl_open pl_close pl_start pl_stop pl_advance pl_seek pl_ask)
  list(JOIN exports ",_" exports)
  # exports.js keeps imports and exports under their own names, so one loader fits every engine.
  target_link_options(${name} PRIVATE ${common} -lexports.js
    -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=wasmBinary -sALLOW_TABLE_GROWTH
    -sEXPORTED_FUNCTIONS=_${exports} -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32,addFunction)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs)
endfunction()

passlens_add_engine(engine $<TARGET_OBJECTS:engine_objects>)

add_library(small_objects OBJECT ${engine_sources})
target_link_libraries(small_objects PRIVATE engine_settings)
target_compile_options(small_objects PRIVATE -Oz -flto)

list(REMOVE_ITEM all_passes frequencies) # it has no steps to show
foreach(pass IN LISTS all_passes)
  passlens_registry(${pass}_registry ${pass})
  passlens_add_engine(${pass} $<TARGET_OBJECTS:small_objects> ${${pass}_registry})
  target_link_options(${pass} PRIVATE -Os -flto)
  set_target_properties(${pass} PROPERTIES RUNTIME_OUTPUT_DIRECTORY page)
endforeach()

# Not left to link-time optimization, which would drop a definition that only libc calls.
set_source_files_properties(engine/base/wasm_memchr.c PROPERTIES
  COMPILE_OPTIONS "-msimd128;-fno-builtin;-fno-lto")
