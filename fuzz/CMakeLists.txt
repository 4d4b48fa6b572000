# The `fuzz` preset instruments all the code; here libFuzzer's main is added.
function(ninecell_add_fuzzer name)
  add_executable(fuzz_${name} ${ARGN})
  ninecell_configure(fuzz_${name})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

foreach(format IN ITEMS table ply geojson xyz gro any)
  ninecell_add_fuzzer(${format} reader.cpp)
  target_compile_definitions(fuzz_${format} PRIVATE NINECELL_FUZZ_FORMAT="${format}")
  target_link_libraries(fuzz_${format} PRIVATE ninecell_io)
endforeach()

target_compile_options(ninecell_io PRIVATE -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/ignored.txt)

# Instrumenting the core takes minutes, so the brief run in `make test` borrows it from the
# `sanitizers` preset. That finds the same faults, but coverage of the core does not guide it.
function(ninecell_add_core_fuzzer name)
  add_library(fuzz_${name}_objects OBJECT ${ARGN})
  ninecell_configure(fuzz_${name}_objects)
  target_compile_options(fuzz_${name}_objects PRIVATE -O0)  # Optimising would take a minute.
  target_include_directories(fuzz_${name}_objects PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests)

  ninecell_add_fuzzer(${name} $<TARGET_OBJECTS:fuzz_${name}_objects>)
  target_link_libraries(fuzz_${name} PRIVATE ninecell)

  ninecell_add_fuzzer(${name}_unguided $<TARGET_OBJECTS:fuzz_${name}_objects>)
  set_target_properties(fuzz_${name}_unguided PROPERTIES EXCLUDE_FROM_ALL ON)
  target_link_libraries(fuzz_${name}_unguided PRIVATE
    ${PROJECT_BINARY_DIR}/../sanitizers/src/libninecell.a)
endfunction()

ninecell_add_core_fuzzer(index index.cpp ${PROJECT_SOURCE_DIR}/tests/support/scan.cpp)
ninecell_add_core_fuzzer(saved saved.cpp)
