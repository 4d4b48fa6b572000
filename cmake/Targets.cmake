# Gives one of our own targets the project's language level, warnings and arithmetic.
function(ninecell_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${NINECELL_WERROR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    # A fused multiply-add rounds once, not twice, and so would change answers between processors.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
  endif()
endfunction()

# Adds a library that users link as ninecell::<name>.
function(ninecell_add_library target name)
  add_library(${target} ${ARGN})
  add_library(ninecell::${name} ALIAS ${target})
  ninecell_configure(${target})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target}
    PRIVATE NINECELL_BUILDING PUBLIC $<$<BOOL:${BUILD_SHARED_LIBS}>:NINECELL_SHARED>)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    # Structs such as Config may grow in a minor release, which keeps only the source compatible.
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
