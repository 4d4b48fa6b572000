file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "/commands/[^/]*$")
if(NINECELL_THREAD_TESTS_ONLY)
  set(sources threads_test.cpp)
endif()
ninecell_add_test(world_tests SOURCES ${sources} LIBRARIES ninecell_global_new)
target_compile_definitions(world_tests PRIVATE
  NINECELL_FORMAT_1_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/saving/format_1")

if(TARGET ninecell_cli)
  file(GLOB sources CONFIGURE_DEPENDS commands/*_test.cpp)
  ninecell_add_test(world_command_tests SOURCES ${sources} LIBRARIES ninecell_test_program)
endif()
