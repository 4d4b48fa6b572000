# The sanitizers are there for the library, not for these templates.
add_compile_options($<$<CONFIG:Instrumented>:-fno-sanitize=all>)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
ninecell_add_test(shapes_tests SOURCES ${sources} LIBRARIES core_model)
