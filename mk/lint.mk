TEST_PACKAGES += clang-format-19 clang-tidy-19 mypy
CONDA_PACKAGES += ruff
LINT_STEPS += lint-cpp lint-format lint-ruff lint-mypy
FORMAT_STEPS += format-cpp format-python
CONDA_STEPS += lint-ruff format-python

sources = $(wildcard $(shell git ls-files --cached --others --exclude-standard -- $(1)))
CPP_FILES = $(call sources,'*.h' '*.c' '*.cpp')
# The bindings are checked in their own step, by a mypy that sees their dependencies.
TYPED_PYTHON_FILES = $(call sources,'*.py' '*.pyi' ':!tests/' ':!bindings/')

lint-format: test-tools
	@clang-format-19 --dry-run --Werror $(CPP_FILES)

lint-cpp: test-configure
	$(if $(LINT_SKIPPED),@echo "Not linted for want of micromamba: $(LINT_SKIPPED)")
	scripts/tidy.py --jobs $(JOBS) $(addprefix --build ,$(LINT_BUILDS)) . $(LINT_SKIPPED:%=':!%')

lint-ruff: conda-env
	$(CONDA_ENV)/bin/ruff check
	$(CONDA_ENV)/bin/ruff format --check

lint-mypy: test-tools
	mypy $(TYPED_PYTHON_FILES)

format-cpp:
	@clang-format-19 -i $(CPP_FILES)

format-python: conda-env
	$(CONDA_ENV)/bin/ruff format
