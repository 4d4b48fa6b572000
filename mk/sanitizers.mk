# Clang instruments the core in a third of the time that GCC takes.
TEST_PACKAGES += clang-19 libclang-rt-19-dev

# The test programs that also run under AddressSanitizer and UBSan, and under ThreadSanitizer.
SANITIZED_TESTS += core_tests
THREAD_TESTS += core_tests
TEST_STEPS += test-sanitizers test-thread-sanitizer

# $(call run_instrumented,PRESET,PROGRAMS)
define run_instrumented
cmake --preset $(1) --log-level=WARNING
cmake --build build/$(1) --parallel $(JOBS) --target $(2)
ctest --test-dir build/$(1) --parallel $(JOBS) --output-on-failure --no-tests=error \
	--tests-regex "^($$(echo $(2) | tr ' ' '|'))$$"
endef

test-sanitizers: test-tools ## Run the tests under AddressSanitizer and UBSan
	$(call run_instrumented,sanitizers,$(SANITIZED_TESTS))

test-thread-sanitizer: test-tools ## Run the tests under ThreadSanitizer
	$(call run_instrumented,thread-sanitizer,$(THREAD_TESTS))
