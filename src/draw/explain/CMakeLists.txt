# For the command line, and not installed. It takes the drawing library's objects, because it calls
# what that does not export.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ninecell_explain STATIC ${sources} $<TARGET_OBJECTS:ninecell_draw>)
ninecell_configure(ninecell_explain)
ninecell_configure_drawing(ninecell_explain)
target_include_directories(ninecell_explain
  PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_BINARY_DIR})

# The page becomes one array of bytes.
ninecell_assemble_page(page page/page.html)
string(HEX "${page}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(CONFIGURE OUTPUT explainer_page.h
  CONTENT "#pragma once\ninline constexpr unsigned char kExplainerPage[] = {@bytes@};\n")
