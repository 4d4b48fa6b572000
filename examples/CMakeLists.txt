# Each example checks its own result, and exits with 1 if that is wrong.
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  ninecell_configure(${name})
  target_link_libraries(${name} PRIVATE ninecell $<TARGET_NAME_IF_EXISTS:ninecell_tbb> Threads::Threads)
  add_test(NAME example_${name} COMMAND ${name})
endforeach()
