# Each *_test.c is a program. The other files are shared by all of them.
find_package(cmocka REQUIRED)
file(GLOB_RECURSE support CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE programs CONFIGURE_DEPENDS *_test.c)
list(REMOVE_ITEM support ${programs})

add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC engine_static ${CMOCKA_LIBRARY})
target_compile_definitions(test_support PUBLIC PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")

foreach(program IN LISTS programs)
  get_filename_component(name "${program}" NAME_WE)
  add_executable(${name} "${program}")
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
