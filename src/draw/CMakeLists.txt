find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
ninecell_add_library(ninecell_draw draw ${sources})
target_link_libraries(ninecell_draw PUBLIC ninecell PRIVATE fmt::fmt)
set_target_properties(ninecell_draw PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT MSVC)
  # A picture takes milliseconds either way, and this halves the compile time.
  target_compile_options(ninecell_draw PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()
