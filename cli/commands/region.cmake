find_library(SPNG_LIBRARY spng REQUIRED)
find_path(SPNG_INCLUDE_DIR spng.h REQUIRED)
target_include_directories(ninecell_io SYSTEM PRIVATE ${SPNG_INCLUDE_DIR})
target_link_libraries(ninecell_io PRIVATE ${SPNG_LIBRARY})
