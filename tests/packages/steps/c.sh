# A C99 program, with a C compiler alone.
source "$(dirname "$0")/common.sh"
install_moved "$root/build"

for compiler in gcc clang-19; do
  $compiler -std=c99 -Wall -Wextra -Wpedantic -Werror programs/airports.c \
    $(pkg-config --cflags --libs ninecell-c) -o "airports-$compiler"
  LD_LIBRARY_PATH=prefix/lib expect_airports "./airports-$compiler"
done
check_exports prefix/lib/libninecell_c.so
check_self_contained prefix/lib/libninecell_c.so
