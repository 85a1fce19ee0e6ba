# Writes OUTPUT, a C file that defines what engine/targets/tables.h declares, from the tables in
# FOLDER. Only those whose names match the pattern EMBED get their rows.
file(GLOB tables "${FOLDER}/*.tsv")
list(LENGTH tables count)
set(definitions "")
set(entries "")
foreach(table IN LISTS tables)
  get_filename_component(name "${table}" NAME_WE)
  if(name MATCHES "${EMBED}")
    string(MAKE_C_IDENTIFIER "rows_${name}" rows)
    file(READ "${table}" text)
    string(REPLACE "\n" "\\n\"\n\"" text "${text}")
    string(APPEND definitions "static const char ${rows}[] = \"${text}\";\n")
    string(APPEND entries "{\"${name}\", {${rows}, sizeof ${rows} - 1}},\n")
  else()
    string(APPEND entries "{\"${name}\", {0}},\n")
  endif()
endforeach()
file(WRITE "${OUTPUT}" "#include \"targets/tables.h\"\n${definitions}"
  "const Table BUILT_IN_TABLES[] = {\n${entries}};\n"
  "const uint32_t BUILT_IN_TABLE_COUNT = ${count};\n")
