find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(ninecell_c_objects OBJECT ${sources})
ninecell_configure(ninecell_c_objects)
target_include_directories(ninecell_c_objects PRIVATE include .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(ninecell_c_objects
  PRIVATE NINECELL_C_BUILDING NINECELL_C_VERSION="${PROJECT_VERSION}")
target_link_libraries(ninecell_c_objects PRIVATE ninecell)
set_target_properties(ninecell_c_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

function(ninecell_add_c_library name type)
  add_library(ninecell_${name} ${type} $<TARGET_OBJECTS:ninecell_c_objects>)
  add_library(ninecell::${name} ALIAS ninecell_${name})
  ninecell_configure_linking(ninecell_${name})
  target_include_directories(ninecell_${name}
    INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(ninecell_${name} PRIVATE ninecell Threads::Threads)
  set_target_properties(ninecell_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# Other languages load it at run time, so it is shared even when the core is static.
if(NOT EMSCRIPTEN)
  ninecell_add_c_library(c SHARED)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  target_link_options(ninecell_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(WIN32)
  # The name that DllImport looks for. MinGW would begin it with "lib".
  set_target_properties(ninecell_c PROPERTIES PREFIX "")
endif()
if(NOT BUILD_SHARED_LIBS)
  ninecell_add_c_library(c_static STATIC)
endif()
