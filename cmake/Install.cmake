include(${CMAKE_CURRENT_LIST_DIR}/Exports.cmake)

option(NINECELL_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT NINECELL_INSTALL)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(templates ${CMAKE_CURRENT_LIST_DIR})
set(generated ${PROJECT_BINARY_DIR}/packaging)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ninecell)

# The installed tree works wherever it is moved, unless one of its folders was given as absolute.
if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
  set(pc_prefix ${CMAKE_INSTALL_PREFIX})
else()
  file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(PREPEND pc_prefix [[${pcfiledir}/]])
endif()
set(pc_libdir [[${prefix}]])
set(pc_includedir [[${prefix}]])
cmake_path(APPEND pc_libdir ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir ${CMAKE_INSTALL_INCLUDEDIR})

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()

# Installs a library as a component of the CMake package, and as a pkg-config module. A program
# that links the static library must also link `bundled`.
function(ninecell_install target component module requires bundled)
  if(NOT TARGET ${target})
    return()
  endif()
  install(TARGETS ${target} ${ARGN} EXPORT ${component}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${component} NAMESPACE ninecell:: DESTINATION ${config_folder}
    FILE ninecell-${component}.cmake)
  if(BUILD_SHARED_LIBS)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin})
  else()
    string(APPEND requires " ${bundled}")
  endif()
  configure_file(${templates}/ninecell.pc.in ${generated}/${module}.pc @ONLY)
  install(FILES ${generated}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(TARGET ninecell_c_static)
  set(static_c ninecell_c_static)
endif()
ninecell_install(ninecell core ninecell "" "")
ninecell_install(ninecell_tbb tbb ninecell-tbb ninecell tbb)
ninecell_install(ninecell_draw draw ninecell-draw ninecell "")
ninecell_install(ninecell_c c ninecell-c "" "" ${static_c})

install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
if(TARGET ninecell_c)
  install(DIRECTORY bindings/c/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()
if(TARGET ninecell_cli)
  install(TARGETS ninecell_cli)
  if(BUILD_SHARED_LIBS)
    set_target_properties(ninecell_cli PROPERTIES INSTALL_RPATH ${origin}/${bin_to_lib})
  endif()
endif()

configure_file(${templates}/ninecell-config.cmake.in ${generated}/ninecell-config.cmake @ONLY)
write_basic_package_version_file(${generated}/ninecell-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/ninecell-config.cmake ${generated}/ninecell-config-version.cmake
  DESTINATION ${config_folder})

if(PROJECT_IS_TOP_LEVEL AND LINUX)
  include(${templates}/Debian.cmake)
endif()
