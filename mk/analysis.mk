SANITIZED_TESTS += analysis_tests
THREAD_TESTS += analysis_tests
