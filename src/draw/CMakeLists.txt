find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
ninecell_add_library(ninecell_draw draw ${sources})
target_link_libraries(ninecell_draw PUBLIC ninecell PRIVATE fmt::fmt)
set_target_properties(ninecell_draw PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(NOT MSVC)
  # A picture takes milliseconds either way, and this halves the compile time.
  target_compile_options(ninecell_draw PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()

# The explainer's page becomes one array of bytes, with each {{file}} in it replaced by that file.
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/explain/page)
file(GLOB parts RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*)
file(READ ${folder}/page.html page)
foreach(part IN LISTS parts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${part})
  file(READ ${folder}/${part} text)
  string(REPLACE "{{${part}}}" "${text}" page "${page}")
endforeach()
string(HEX "${page}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(CONFIGURE OUTPUT explainer_page.h
  CONTENT "#pragma once\ninline constexpr unsigned char kExplainerPage[] = {@bytes@};\n")
target_include_directories(ninecell_draw PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
