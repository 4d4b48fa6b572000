#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static char current[64] = "any index";

void check(bool passed, const char* text, const char* file, int line) {
  if (passed) return;
  fprintf(stderr, "%s:%d: failed on %s: %s\n", file, line, current, text);
  exit(1);
}

void check_code(ninecell_status status, int expected, const char* text, const char* file,
                int line) {
  if (status.code != expected) fprintf(stderr, "code %d: %s\n", status.code, status.message);
  check(status.code == expected && status.message[0] != '\0', text, file, line);
}

int main(void) {
  test_contract();
  for (ninecell_format format = NINECELL_FLOAT2; format <= NINECELL_DOUBLE3; ++format) {
    for (ninecell_structure structure = NINECELL_GRID; structure <= NINECELL_AUTO; ++structure) {
      snprintf(current, sizeof current, "format %d, structure %d", format, structure);
      test_updates(format, structure);
      test_queries(format, structure);
      test_sweeps(format, structure);
      test_interest(format, structure);
      test_filters(format, structure);
      test_shapes(format, structure);
      test_contacts(format, structure);
      test_copies(format, structure);
    }
  }
  puts("The C library passed on every format and structure.");
  return 0;
}
