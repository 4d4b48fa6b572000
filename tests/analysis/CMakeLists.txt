if(NINECELL_OMITTED_SPACES)
  if("2f" IN_LIST NINECELL_SPACES)
    ninecell_add_test(analysis_tests SOURCES threads_test.cpp)
  endif()
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
ninecell_add_test(analysis_tests SOURCES ${sources})

# Through the C library, which forks too.
if(TARGET ninecell_c AND UNIX)
  add_executable(analysis_c_test c_test.c)
  set_target_properties(analysis_c_test PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${NINECELL_WERROR})
  target_compile_options(analysis_c_test PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
  target_compile_definitions(analysis_c_test PRIVATE _POSIX_C_SOURCE=200809L)
  target_link_libraries(analysis_c_test PRIVATE ninecell::c)
  if(CMAKE_CXX_FLAGS MATCHES -fsanitize=)
    set_target_properties(analysis_c_test PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  add_test(NAME analysis_c_test COMMAND analysis_c_test)
endif()
