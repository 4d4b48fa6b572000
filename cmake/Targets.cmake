# For each of our own programs and libraries.
function(ninecell_configure_linking target)
  if(NOT MSVC)
    # Linked with a parent project's -ffast-math, a library would flush denormals once loaded.
    target_link_options(${target} PRIVATE -fno-fast-math)
  endif()
  if(MINGW AND NOT BUILD_SHARED_LIBS)
    # Windows has no MinGW runtime.
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()

# Gives one of our own targets the project's language level, warnings and arithmetic.
function(ninecell_configure target)
  ninecell_configure_linking(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${NINECELL_WERROR})
  # These follow a parent project's flags, and so undo its fast maths. A fused multiply-add rounds
  # once, not twice, and would change answers between processors.
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /fp:precise
      $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # As one group, or CMake would drop a flag that the parent has given before.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow "SHELL:-fno-fast-math -ffp-contract=off")
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC spills AVX registers as if Windows aligned the stack for them (GCC bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()

# Adds a library that users link as ninecell::<name>.
function(ninecell_add_library target name)
  add_library(${target} ${ARGN})
  add_library(ninecell::${name} ALIAS ${target})
  ninecell_configure(${target})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target}
    PRIVATE NINECELL_BUILDING PUBLIC $<$<BOOL:${BUILD_SHARED_LIBS}>:NINECELL_SHARED>)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    # Structs such as Config may grow in a minor release, which keeps only the source compatible.
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
