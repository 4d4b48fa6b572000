# A game that has Ninecell in a folder, a Highway of its own, and fast maths for all its code.
cmake_minimum_required(VERSION 3.25)
project(game C CXX)

add_compile_options(-ffp-contract=off -ffast-math -ffp-contract=fast -march=native)
add_link_options(-ffast-math)

if(BUILD_HIGHWAY)
  set(HWY_ENABLE_TESTS OFF CACHE BOOL "")
  add_subdirectory(${HIGHWAY} highway EXCLUDE_FROM_ALL)
else()
  add_library(hwy::hwy INTERFACE IMPORTED)
  target_include_directories(hwy::hwy INTERFACE ${HIGHWAY})
endif()
add_subdirectory(${NINECELL} ninecell)

link_libraries(ninecell::ninecell)
add_executable(airports ../airports.cpp)
add_executable(refuses_nan refuses_nan.cpp)
