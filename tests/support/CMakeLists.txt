add_library(ninecell_test_support STATIC scan.cpp)
ninecell_configure(ninecell_test_support)
target_include_directories(ninecell_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ninecell_test_support PUBLIC ninecell Threads::Threads)

cmake_path(SET data NORMALIZE ${PROJECT_SOURCE_DIR}/../shared/data)
set(NINECELL_DATA_FOLDER ${data} CACHE PATH "The real data files that some tests read")
target_compile_definitions(ninecell_test_support
  INTERFACE NINECELL_DATA_FOLDER="${NINECELL_DATA_FOLDER}")
