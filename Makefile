# The short way to build, test and try Ninecell. CMake does the building. Each mk/*.mk adds one
# part's packages, test steps and targets to the lists below; docs/developing.md explains them.

.DEFAULT_GOAL := all
MAKEFLAGS += --no-print-directory
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

BUILD_PACKAGES := g++ cmake ninja-build libhwy-dev libtbb-dev
TEST_PACKAGES := git python3 libgtest-dev libgmock-dev librapidcheck-dev
CONDA_PACKAGES :=
TEST_OPTIONS := -DNINECELL_TESTS=ON -DNINECELL_WERROR=ON
TEST_STEPS := test-build
CONDA_STEPS :=
LINT_STEPS :=
LINT_BUILDS := build
FORMAT_STEPS :=
CONDA_ENV := $(CURDIR)/build/env

include $(sort $(wildcard mk/*.mk))

.PHONY: all demo test test-tools test-configure test-build lint format conda-env clean help
.PHONY: $(TEST_STEPS) $(LINT_STEPS) $(FORMAT_STEPS)

all: ## Install what is missing and build the command line, build/ninecell
	@scripts/install-debian $(BUILD_PACKAGES)
	cmake --preset release
	cmake --build build --parallel $(JOBS) --target ninecell_cli

demo: all ## Simulate 100,000 moving objects
	build/ninecell simulate --count 100000

# Without micromamba the steps that need it are left out, except in CI, where that is a failure.
ifeq ($(shell command -v micromamba)$(filter true,$(CI)),)
SKIPPED_STEPS := $(CONDA_STEPS)
endif

run_steps = $(MAKE) --jobs $(JOBS) --output-sync=target $(filter-out $(SKIPPED_STEPS),$(1))
report_skipped = $(if $(filter $(SKIPPED_STEPS),$(1)),echo "Skipped for want of micromamba:" \
	"$(filter $(SKIPPED_STEPS),$(1))")

test: test-tools ## Install what is missing and run every check that CI runs
	+@$(call run_steps,$(TEST_STEPS) $(LINT_STEPS))
	@$(call report_skipped,$(TEST_STEPS) $(LINT_STEPS))
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

lint: test-tools ## Check formatting, and run the linters and type checkers
	+@$(call run_steps,$(LINT_STEPS))
	@$(call report_skipped,$(LINT_STEPS))

format: test-tools ## Format all source in place
	+@$(call run_steps,$(FORMAT_STEPS))

test-tools:
	@scripts/install-debian $(sort $(BUILD_PACKAGES) $(TEST_PACKAGES))

test-configure: test-tools
	cmake --preset release $(TEST_OPTIONS)

test-build: test-configure ## Build the tests, to run them with ctest
	cmake --build build --parallel $(JOBS)

conda-env: ## Install the tools that Debian 12 lacks into build/env, from conda-forge
	@scripts/install-conda $(CONDA_ENV) $(foreach package,$(sort $(CONDA_PACKAGES)),'$(package)')

clean: ## Remove everything that was built
	rm -rf build

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
