SANITIZED_TESTS += world_tests
THREAD_TESTS += world_tests
