BUILD_PACKAGES += libcli11-dev libfast-float-dev libfmt-dev libutfcpp-dev rapidjson-dev zlib1g-dev
# For the recipe in docs/file-formats.md.
CONDA_PACKAGES += laspy lazrs-python

FUZZ_PACKAGES := clang-19 libclang-rt-19-dev
READER_FUZZERS := table ply geojson xyz gro any
FUZZERS ?= $(READER_FUZZERS) index saved
FUZZ_SECONDS ?= 600
FUZZ_LIMITS := -max_len=4096 -len_control=0 -timeout=20 -malloc_limit_mb=512 -artifact_prefix=build/fuzz/
FUZZ_BRIEFLY := -seed=1 -runs=3000 -verbosity=0

TEST_PACKAGES += $(FUZZ_PACKAGES)
TEST_STEPS += test-fuzz
LINT_BUILDS += build/fuzz

.PHONY: fuzz fuzz-configure

# $(call run_fuzzers,NAMES,FOLDER,FLAGS): each starts from its seeds, and keeps its finds in FOLDER.
run_fuzzers = cmake --build build/fuzz --parallel $(JOBS) --target $(addprefix fuzz_,$(1)) && \
	for name in $(1); do \
	  echo "Fuzzing $$name" && mkdir -p $(2)/$$name && \
	  build/fuzz/fuzz/fuzz_$$name $(FUZZ_LIMITS) $(3) $(2)/$$name \
	    $$(find fuzz/seeds -name $${name%_unguided}) || exit 1; \
	done

fuzz: fuzz-configure ## Run each fuzzer for FUZZ_SECONDS (600); FUZZERS=table picks one
	@$(call run_fuzzers,$(FUZZERS),build/fuzz/corpus,-max_total_time=$(FUZZ_SECONDS))

test-fuzz: fuzz-configure test-sanitizers
	@rm -rf build/fuzz/smoke
	@$(call run_fuzzers,$(READER_FUZZERS) index_unguided saved_unguided,build/fuzz/smoke,$(FUZZ_BRIEFLY))

fuzz-configure:
	@scripts/install-debian $(BUILD_PACKAGES) $(FUZZ_PACKAGES)
	cmake --preset fuzz

lint-cpp: fuzz-configure

# Only one installer can run at a time.
ifneq ($(filter test lint,$(MAKECMDGOALS)),)
fuzz-configure: test-tools
endif
