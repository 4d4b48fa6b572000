SANITIZED_TESTS += shapes_tests
