# A static oneTBB needs this, and does not look for it.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)

ninecell_add_library(ninecell_tbb tbb tbb_executor.cpp)
target_link_libraries(ninecell_tbb PUBLIC ninecell PRIVATE TBB::tbb)
