# Uses every public name as released. Add to these tests, but never change or drop a line of them.
if(NOT TARGET ninecell_cli OR NOT TARGET ninecell_c)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cpp_api_test ${sources})
ninecell_configure(cpp_api_test)
set_target_properties(cpp_api_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(cpp_api_test PRIVATE -O0)
target_link_libraries(cpp_api_test PRIVATE ninecell::ninecell ninecell::draw ninecell::tbb)
add_test(NAME cpp_api_test COMMAND cpp_api_test)

add_executable(c_api_test c_functions.c c_types.c)
target_sources(c_api_test PRIVATE c_games.c)
set_target_properties(c_api_test PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_compile_options(c_api_test PRIVATE -Wall -Wextra -Werror)
target_link_libraries(c_api_test PRIVATE ninecell::c)
add_test(NAME c_api_test COMMAND c_api_test)

find_program(NINECELL_TEST_PYTHON python3 REQUIRED)
add_test(NAME command_line_api_test COMMAND ${NINECELL_TEST_PYTHON} -B
  ${CMAKE_CURRENT_SOURCE_DIR}/command_line_test.py $<TARGET_FILE:ninecell_cli>)
