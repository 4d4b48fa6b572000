if(NOT NINECELL_DRAW OR NOT NINECELL_TBB)
  message(FATAL_ERROR "NINECELL_CLI needs NINECELL_DRAW and NINECELL_TBB")
endif()

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
foreach(command IN LISTS commands)
  cmake_path(GET command STEM name)
  string(APPEND declarations "void add_${name}_command(Program& program);\n")
  string(APPEND calls "  add_${name}_command(program);\n")
endforeach()
configure_file(all_commands.cpp.in all_commands.cpp @ONLY)

add_executable(ninecell_cli ${sources} ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)
ninecell_configure(ninecell_cli)
set_target_properties(ninecell_cli PROPERTIES
  OUTPUT_NAME ninecell RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(ninecell_cli PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ninecell_cli PRIVATE
  ninecell ninecell_explain ninecell_io ninecell_tbb CLI11::CLI11)

# The commands are one unity file and the frame is another, so the headers are compiled twice only.
file(GLOB frame CONFIGURE_DEPENDS *.cpp)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP commands)
set_source_files_properties(${frame} PROPERTIES UNITY_GROUP frame)
set_target_properties(ninecell_cli PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# Parsing a dozen arguments needs no speed, and optimising CLI11 doubles its compile time.
set_source_files_properties(parser.cpp PROPERTIES
  COMPILE_DEFINITIONS NINECELL_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/Od,-O0>)

# The manifest has Windows pass arguments, and take paths, as UTF-8.
if(MSVC)
  target_sources(ninecell_cli PRIVATE windows/ninecell.manifest)
elseif(WIN32)
  enable_language(RC)
  target_sources(ninecell_cli PRIVATE windows/ninecell.rc)
endif()
