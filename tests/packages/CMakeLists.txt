# The packages themselves are tested by `make test-packages`.
if(NOT TARGET ninecell_c)
  return()
endif()

find_program(NINECELL_TEST_PYTHON python3 REQUIRED)
foreach(language IN ITEMS c csharp)
  add_test(NAME ${language}_docs_test
    COMMAND ${NINECELL_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/doc_examples.py
      ${language} $<TARGET_FILE_DIR:ninecell_c>)
endforeach()

# Not built: this gives clang-tidy the flags for them.
add_library(package_programs OBJECT EXCLUDE_FROM_ALL
  programs/airports.cpp programs/parts.cpp programs/game/refuses_nan.cpp
  ${PROJECT_SOURCE_DIR}/bindings/bench/reference.cpp)
target_link_libraries(package_programs PRIVATE ninecell ninecell::c)
