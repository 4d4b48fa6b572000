find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(SPNG_LIBRARY NAMES spng_static spng REQUIRED)
find_path(SPNG_INCLUDE_DIR spng.h REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# For the command line and its tests. It is not installed, and uses only the core's plain types.
add_library(ninecell_io STATIC ${sources})
ninecell_configure(ninecell_io)
target_include_directories(ninecell_io
  PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_include_directories(ninecell_io SYSTEM
  PRIVATE ${RAPIDJSON_INCLUDE_DIR} ${SPNG_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(ninecell_io
  PUBLIC fmt::fmt-header-only
  PRIVATE FastFloat::fast_float Threads::Threads ${SPNG_LIBRARY} ZLIB::ZLIB)
if(SPNG_LIBRARY MATCHES "spng_static")
  target_compile_definitions(ninecell_io PRIVATE SPNG_STATIC)
endif()

# The loops over a large file's bytes have units of their own. In one unit with all the rest, GCC
# runs out of room to inline.
file(GLOB rows CONFIGURE_DEPENDS builder.cpp number.cpp source.cpp table/*.cpp)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP rest)
set_source_files_properties(${rows} PROPERTIES UNITY_GROUP rows)
set_source_files_properties(json.cpp geojson.cpp PROPERTIES UNITY_GROUP json)
# The macros of windows.h must reach no other file.
set_source_files_properties(system/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(ninecell_io PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
