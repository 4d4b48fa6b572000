# The library and the explainer's stories as a WebAssembly module, inside one page.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../scene/*.cpp ../explain/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(page|lessons)\\.cpp$")
file(READ exports.cpp text)
string(REGEX MATCHALL "playground_[a-z_]+" exports "${text}")
ninecell_add_wasm_module(ninecell_playground "${exports}" ${sources})
set_target_properties(ninecell_playground PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(ninecell_playground PRIVATE ninecell)

find_path(FMT_INCLUDE_DIR fmt/format.h NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
target_include_directories(ninecell_playground PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(ninecell_playground SYSTEM PRIVATE ${FMT_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR})
# Locales would bring in the C library's environment, which a page does not have.
target_compile_definitions(ninecell_playground PRIVATE FMT_HEADER_ONLY FMT_USE_LOCALE=0)

ninecell_assemble_page(page page/playground.html)
file(CONFIGURE OUTPUT bare.html CONTENT "@page@" @ONLY)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/playground.html VERBATIM
  COMMAND node ${PROJECT_SOURCE_DIR}/scripts/embed-module.mjs bare.html
    $<TARGET_FILE:ninecell_playground> ${PROJECT_BINARY_DIR}/playground.html
  DEPENDS ninecell_playground ${CMAKE_CURRENT_BINARY_DIR}/bare.html)
add_custom_target(ninecell_playground_page DEPENDS ${PROJECT_BINARY_DIR}/playground.html)
