cmake_minimum_required(VERSION 3.20)
file(READ package.json package)
string(JSON version GET "${package}" version)
project(passlens VERSION ${version} LANGUAGES C)

set(PASSLENS_CJSON_SOURCE "" CACHE PATH "A folder with cJSON.c and cJSON.h; empty for the installed cJSON")
option(PASSLENS_SANITIZE "Build with ASan and UBSan" OFF)
option(PASSLENS_FUZZ "Build the fuzzer, which needs Clang; goes with PASSLENS_SANITIZE" OFF)
option(PASSLENS_RECORDER "Build passlens-record if LLVM 22's development files are there" ON)
option(PASSLENS_TESTS "Build the engine's tests, which need cmocka" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(EMSCRIPTEN) # memcpy and memset as single instructions
  add_compile_options(-mbulk-memory)
  add_link_options(-mbulk-memory)
endif()
if(PASSLENS_SANITIZE)
  add_compile_definitions(PASSLENS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(PASSLENS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# What every piece of our own C is compiled with.
add_library(engine_settings INTERFACE)
target_include_directories(engine_settings INTERFACE engine engine/include)
target_compile_definitions(engine_settings INTERFACE PASSLENS_VERSION="${PROJECT_VERSION}")
target_compile_options(engine_settings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wvla
  -Wstrict-prototypes -Wmissing-prototypes -Wno-overlength-strings -Werror)

if(PASSLENS_CJSON_SOURCE)
  add_library(cjson STATIC "${PASSLENS_CJSON_SOURCE}/cJSON.c")
  target_include_directories(cjson SYSTEM PUBLIC "${PASSLENS_CJSON_SOURCE}")
  target_compile_definitions(cjson PRIVATE CJSON_NESTING_LIMIT=200) # it recurses, on wasm's stack
  target_link_libraries(engine_settings INTERFACE cjson)
else()
  find_package(cJSON REQUIRED)
  find_path(cjson_headers cJSON.h HINTS ${CJSON_INCLUDE_DIRS} PATH_SUFFIXES cjson REQUIRED)
  target_include_directories(engine_settings SYSTEM INTERFACE "${cjson_headers}")
  target_link_libraries(engine_settings INTERFACE ${CJSON_LIBRARIES})
endif()

# Sets `name` to a generated C file that holds the tables whose names match `pattern`.
function(passlens_embed_tables name pattern)
  set(folder "${PROJECT_SOURCE_DIR}/engine/targets/tables")
  set(script "${PROJECT_SOURCE_DIR}/cmake/embed_tables.cmake")
  set(output "${PROJECT_BINARY_DIR}/${name}.c")
  file(GLOB tables CONFIGURE_DEPENDS "${folder}/*.tsv")
  add_custom_command(OUTPUT "${output}" DEPENDS ${tables} "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DOUTPUT=${output}" "-DEMBED=${pattern}" -P "${script}")
  set(${name} "${output}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.c)
file(GLOB cli_sources CONFIGURE_DEPENDS engine/cli/*.c)
list(REMOVE_ITEM engine_sources ${cli_sources})
include(cmake/registry.cmake)
passlens_registry(registry ${all_passes})
add_library(engine_objects OBJECT ${engine_sources} "${registry}")
target_link_libraries(engine_objects PRIVATE engine_settings)

passlens_embed_tables(all_tables ".")
# With its inner names in reach, for the command line and the tests.
add_library(engine_static STATIC $<TARGET_OBJECTS:engine_objects> ${all_tables})
target_link_libraries(engine_static PUBLIC engine_settings)

add_executable(cli ${cli_sources})
target_link_libraries(cli PRIVATE engine_static)
set_target_properties(cli PROPERTIES OUTPUT_NAME passlens)

if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
elseif(NOT PASSLENS_SANITIZE)
  include(cmake/install.cmake)
endif()

if(PASSLENS_RECORDER AND NOT EMSCRIPTEN)
  add_subdirectory(tools/recorder)
endif()

if(PASSLENS_TESTS)
  enable_testing()
  add_subdirectory(tests/engine)
endif()

if(PASSLENS_FUZZ)
  add_executable(fuzz tests/fuzz/fuzz.c)
  target_link_libraries(fuzz PRIVATE engine_static)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
