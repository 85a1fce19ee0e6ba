# passlens-record, which is built only where LLVM 22's static libraries and headers are installed.
cmake_minimum_required(VERSION 3.20)
project(passlens_record LANGUAGES C CXX)

set(PASSLENS_RECORDER_TARGETS "AArch64;ARM;RISCV;X86" CACHE STRING "The LLVM targets to link")
find_program(PASSLENS_LLVM_CONFIG NAMES llvm-config-22 llvm-config)

function(ask_llvm name)
  execute_process(COMMAND "${PASSLENS_LLVM_CONFIG}" ${ARGN} OUTPUT_VARIABLE answer ERROR_QUIET
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${name} "${answer}" PARENT_SCOPE)
endfunction()

set(components irreader)
set(initializers "")
foreach(target IN LISTS PASSLENS_RECORDER_TARGETS)
  list(APPEND components ${target}CodeGen ${target}AsmParser)
  string(APPEND initializers "TARGET(${target}) ")
endforeach()
ask_llvm(version --version)
ask_llvm(headers --includedir)
ask_llvm(libraries --link-static --libfiles ${components})
# The hooks need a linker with --wrap, which Apple's and Microsoft's lack.
if(NOT version MATCHES "^22\\." OR NOT libraries OR APPLE OR WIN32
    OR NOT EXISTS "${headers}/llvm/CodeGen/SpillPlacement.h")
  message(STATUS "Skipping passlens-record, which needs LLVM 22's development files and an ELF linker")
  return()
endif()

ask_llvm(flags --cxxflags)
find_library(PASSLENS_ZLIB NAMES z libz.so.1 REQUIRED)
find_library(PASSLENS_ZSTD NAMES zstd libzstd.so.1 REQUIRED)
add_executable(passlens-record main.cpp hooks.cpp recording.cpp ranges.cpp)
target_include_directories(passlens-record SYSTEM PRIVATE "${headers}")
target_compile_definitions(passlens-record PRIVATE "RECORDER_TARGETS=${initializers}")
target_compile_options(passlens-record PRIVATE ${flags} -O1 -Wall -Wextra)
target_link_libraries(passlens-record PRIVATE ${libraries} "${PASSLENS_ZLIB}" "${PASSLENS_ZSTD}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS hooks.cpp)
file(READ hooks.cpp hooks)
string(REGEX MATCHALL "_ZN4llvm[A-Za-z0-9_]+" symbols "${hooks}")
list(TRANSFORM symbols PREPEND "LINKER:--wrap=")
target_link_options(passlens-record PRIVATE ${symbols} LINKER:--gc-sections)
install(TARGETS passlens-record)
