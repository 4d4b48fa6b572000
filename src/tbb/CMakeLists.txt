find_package(TBB REQUIRED)

ninecell_add_library(ninecell_tbb tbb tbb_executor.cpp)
target_link_libraries(ninecell_tbb PUBLIC ninecell PRIVATE TBB::tbb)
