# The modules have no stderr. Nor could their scalar kernels ever run, as an engine without vector
# instructions refuses a module whole.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/base/status.cpp
  ${PROJECT_SOURCE_DIR}/src/kernels/find_kernels.cpp
  TARGET_DIRECTORY ninecell PROPERTIES COMPILE_DEFINITIONS NINECELL_BARE_WASM)
target_compile_options(ninecell_c_objects PRIVATE -fno-rtti)

# The module exports what the JavaScript calls, so the linker can drop the rest.
file(GLOB callers CONFIGURE_DEPENDS ../src/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${callers})
if(NINECELL_OMITTED_SPACES)
  list(FILTER callers EXCLUDE REGEX analysis.js$)
  # Not a flag for the link, which would then compile Emscripten's libraries once more.
  foreach(target IN ITEMS ninecell ninecell_c_objects)
    target_compile_options(${target} PRIVATE -flto -fvirtual-function-elimination)
  endforeach()
  # The rest is compiled for the least size. These loops are where the time goes.
  set(hot kernels/targets/wasm base/key_sorter storage/store)
  list(TRANSFORM hot REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1.cpp")
  set_source_files_properties(${hot} TARGET_DIRECTORY ninecell PROPERTIES COMPILE_OPTIONS -O2)
endif()
set(exports malloc free)
foreach(caller IN LISTS callers)
  file(READ ${caller} text)
  string(REGEX MATCHALL "c\\.ninecell_[a-z_]+" called "${text}")
  list(TRANSFORM called REPLACE "^c\\." "")
  list(APPEND exports ${called})
endforeach()
list(REMOVE_DUPLICATES exports)

ninecell_add_wasm_module(ninecell_javascript "${exports}" callbacks.cpp)
target_link_libraries(ninecell_javascript PRIVATE ninecell_c_static)
