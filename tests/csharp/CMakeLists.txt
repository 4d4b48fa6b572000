if(NOT TARGET ninecell_c)
  return()
endif()

find_program(MCS mcs REQUIRED)
find_program(MONO mono REQUIRED)

set(package ${PROJECT_SOURCE_DIR}/bindings/csharp/package)
file(GLOB_RECURSE runtime CONFIGURE_DEPENDS ${package}/Runtime/*.cs)
file(GLOB_RECURSE samples CONFIGURE_DEPENDS ${package}/Samples~/*.cs)
file(GLOB tests CONFIGURE_DEPENDS *.cs)
file(GLOB unity CONFIGURE_DEPENDS unity/*.cs)

function(add_csharp_test name symbols)
  add_custom_command(OUTPUT ${name}.exe DEPENDS ${runtime} ${ARGN} VERBATIM
    COMMAND ${MCS} -unsafe -optimize -warnaserror -langversion:7 -define:${symbols}
      -reference:System.Numerics -out:${name}.exe ${runtime} ${ARGN})
  add_custom_target(${name} ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${name}.exe ninecell_c)
  add_test(NAME ${name} COMMAND ${MONO} ${name}.exe)
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:ninecell_c>)
endfunction()

add_csharp_test(csharp_test NETSTANDARD ${tests})
add_csharp_test(csharp_unity_test UNITY_5_3_OR_NEWER ${samples} ${unity}
  ${CMAKE_CURRENT_SOURCE_DIR}/Check.cs)

# On iOS the library is part of the program. Here it is loaded first, and cannot be found by name.
add_csharp_test(csharp_ios_test UNITY_5_3_OR_NEWER,UNITY_IOS ${samples} ${unity}
  ${CMAKE_CURRENT_SOURCE_DIR}/Check.cs)
set_tests_properties(csharp_ios_test PROPERTIES ENVIRONMENT LD_PRELOAD=$<TARGET_FILE:ninecell_c>)
