# Hidden visibility leaves the standard library's templates exported. A version script drops them.
if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  foreach(target IN ITEMS ninecell ninecell_tbb ninecell_draw)
    if(TARGET ${target})
      target_link_options(${target} PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
    endif()
  endforeach()
endif()
