# Gives a target Highway's headers: the parent project's, else an installed copy's, else those of a
# pinned release. Nothing of Highway is built or linked, so its users need no copy of it.
function(ninecell_use_highway target)
  if(NOT TARGET hwy::hwy AND NOT TARGET hwy)
    find_package(hwy QUIET)
  endif()

  if(TARGET hwy::hwy)
    set(headers $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
  elseif(TARGET hwy)
    set(headers $<TARGET_PROPERTY:hwy,INTERFACE_INCLUDE_DIRECTORIES>)
  else()
    # The name is our own, and the subfolder has no CMakeLists.txt. So this adds no target or test,
    # and the parent can still add a Highway of its own.
    include(FetchContent)
    FetchContent_Declare(ninecell_highway SOURCE_SUBDIR hwy
      URL https://github.com/google/highway/archive/refs/tags/1.4.0.tar.gz
      URL_HASH SHA256=e72241ac9524bb653ae52ced768b508045d4438726a303f10181a38f764a453c)
    FetchContent_MakeAvailable(ninecell_highway)
    set(headers ${ninecell_highway_SOURCE_DIR})
  endif()

  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  # Highway's assertions would call into its library.
  target_compile_definitions(${target} PRIVATE HWY_IS_DEBUG_BUILD=0)
endfunction()
