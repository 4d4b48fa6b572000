# A user's project. It fetches Ninecell from GIT_URL if that is set, and otherwise finds it.
cmake_minimum_required(VERSION 3.25)
project(airports C CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(ninecell GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_TAG})
  FetchContent_MakeAvailable(ninecell)
else()
  find_package(ninecell 0.1 REQUIRED COMPONENTS ${PARTS})
endif()

add_executable(airports airports.cpp)
target_link_libraries(airports PRIVATE ninecell::ninecell)

if(TARGET ninecell::draw)
  add_executable(parts parts.cpp)
  target_link_libraries(parts PRIVATE ninecell::c ninecell::draw ninecell::tbb)
endif()

foreach(library IN ITEMS c c_static)
  if(TARGET ninecell::${library})
    add_executable(airports_${library} airports.c)
    target_link_libraries(airports_${library} PRIVATE ninecell::${library})
  endif()
endforeach()
