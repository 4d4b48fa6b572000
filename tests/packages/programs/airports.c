#include <ninecell.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_AIRPORTS = 30000 };

static struct {
  double position[2];
  char code[5];
} airports[MAX_AIRPORTS];

static void check(ninecell_status status) {
  if (status.code == NINECELL_OK) return;
  fprintf(stderr, "%s\n", status.message);
  exit(1);
}

static size_t read_airports(void) {
  FILE* file = fopen("airports.csv", "r");
  char line[1024];
  size_t count = 0;
  if (file == NULL || fgets(line, sizeof line, file) == NULL) exit(1);
  for (; count < MAX_AIRPORTS && fgets(line, sizeof line, file) != NULL; ++count) {
    // Names may hold commas, so count from the end: lat, lon, tz, lid.
    const char* comma = line + strlen(line);
    for (int commas = 0; commas < 4;) commas += *--comma == ',';
    sscanf(comma, ",%lf,%lf", &airports[count].position[1], &airports[count].position[0]);
    memcpy(airports[count].code, line + 1, 4);
  }
  fclose(file);
  return count;
}

int main(void) {
  const ninecell_items items = {
      .points = {NINECELL_DOUBLE2, airports[0].position, read_airports(), sizeof airports[0]}};
  ninecell_index* index;
  ninecell_results* results;
  check(ninecell_create(NINECELL_DOUBLE2, NINECELL_AUTO, NULL, &index));
  check(ninecell_results_create(NULL, &results));
  check(ninecell_assign(index, &items, NULL));

  size_t count;
  check(ninecell_pairs(index, 0.1001, NULL, results));
  ninecell_results_pairs(results, &count);
  printf("%zu", count);
  ninecell_hit nearest[5];
  check(ninecell_nearest(index, (ninecell_vec){2.35, 48.85, 0}, 5, NULL, nearest, 5, &count));
  for (size_t i = 0; i < count; ++i) printf(" %s", airports[nearest[i].id].code);
  putchar('\n');

  ninecell_results_destroy(results);
  ninecell_destroy(index);
  return 0;
}
