if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT NINECELL_THREAD_TESTS_ONLY)
  ninecell_add_test(arithmetic_test SOURCES environment_test.cpp)
endif()
