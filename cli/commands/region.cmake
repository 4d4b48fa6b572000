find_library(SPNG_LIBRARY spng REQUIRED)
find_path(SPNG_INCLUDE_DIR spng.h REQUIRED)
target_include_directories(ninecell_cli SYSTEM PRIVATE ${SPNG_INCLUDE_DIR})
target_link_libraries(ninecell_cli PRIVATE ${SPNG_LIBRARY})
