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

# Only Emscripten builds these. This tells clang-tidy how to read them.
if(TARGET ninecell_explain AND TARGET ninecell_c)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/draw/playground/*.cpp
    ${PROJECT_SOURCE_DIR}/bindings/javascript/native/*.cpp)
  add_library(wasm_sources OBJECT EXCLUDE_FROM_ALL ${sources})
  ninecell_configure(wasm_sources)
  target_include_directories(wasm_sources PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(wasm_sources PRIVATE ninecell ninecell_c)
  target_compile_options(wasm_sources PRIVATE -Wno-attributes)
  set_target_properties(wasm_sources PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
