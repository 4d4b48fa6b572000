find_package(fmt REQUIRED)
# By its header, since the name of its CMake target differs between releases.
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

function(ninecell_configure_drawing target)
  # fmt as headers, so that users of this library and of the wheel need no copy of it.
  target_link_libraries(${target} PUBLIC ninecell PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>)
  target_include_directories(${target} SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(NOT MSVC)
    # A picture takes milliseconds either way, and this halves the compile time.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS scene/*.cpp svg/*.cpp)
ninecell_add_library(ninecell_draw draw ${sources})
ninecell_configure_drawing(ninecell_draw)

if(NINECELL_CLI)
  add_subdirectory(explain)
endif()
