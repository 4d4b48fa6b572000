if(NOT NINECELL_CLI)
  return()
endif()

# Link this, and include "program.h", to run the program from any test.
add_library(ninecell_test_program STATIC program.cpp)
ninecell_configure(ninecell_test_program)
target_include_directories(ninecell_test_program PUBLIC .)
target_compile_definitions(ninecell_test_program
  PRIVATE NINECELL_PROGRAM="$<TARGET_FILE:ninecell_cli>")
add_dependencies(ninecell_test_program ninecell_cli)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
ninecell_add_test(cli_test SOURCES ${sources} LIBRARIES ninecell_test_program)
