#ifndef CHECK_H
#define CHECK_H

#include <ninecell.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define CHECK_CODE(call, expected) check_code((call), (expected), #call, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_CODE(call, NINECELL_OK)

/// Both end the program at a failure.
void check(bool passed, const char* text, const char* file, int line);
void check_code(ninecell_status status, int expected, const char* text, const char* file, int line);

void test_queries(ninecell_format format, ninecell_structure structure);
void test_updates(ninecell_format format, ninecell_structure structure);
void test_sweeps(ninecell_format format, ninecell_structure structure);
void test_interest(ninecell_format format, ninecell_structure structure);
void test_filters(ninecell_format format, ninecell_structure structure);
void test_shapes(ninecell_format format, ninecell_structure structure);
void test_contacts(ninecell_format format, ninecell_structure structure);
void test_copies(ninecell_format format, ninecell_structure structure);
void test_contract(void);

#endif
