# CTest runs the C and C# tests. Python's tools come from conda-forge.
TEST_PACKAGES += mono-mcs mono-runtime
CONDA_PACKAGES += python=3.12 numpy scipy pandas pyarrow dask-core distributed pykdtree
CONDA_PACKAGES += ase freud matscipy scikit-learn shapely
CONDA_PACKAGES += nanobind scikit-build-core pip pytest mypy
SANITIZED_TESTS += c_test
TEST_STEPS += test-python
LINT_STEPS += lint-python-types
CONDA_STEPS += test-python lint-python-types

PYTHON := $(CONDA_ENV)/bin/python
PYTHON_OPTIONS := -DNINECELL_PYTHON=ON -DPython_EXECUTABLE=$(PYTHON)
WITH_MODULE := PYTHONPATH=$(CURDIR)/build/python

ifneq ($(shell command -v micromamba)$(filter true,$(CI)),)
TEST_OPTIONS += $(PYTHON_OPTIONS)
test-configure: conda-env
else
LINT_SKIPPED += bindings/python
endif

.PHONY: bench-bindings bench-bindings-build

test-python: test-build conda-env ## Test the Python package, and the docs' examples in Python
	$(WITH_MODULE) $(PYTHON) -m pytest -q tests/python
	$(WITH_MODULE) $(PYTHON) tests/packages/doc_examples.py python

lint-python-types: conda-env
	$(PYTHON) -m mypy --config-file pyproject.toml bindings/python/ninecell bindings/bench

# The peers get the huge pages that Ninecell asks for, and NumPy the kernel it would choose itself.
RACE := env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE GLIBC_TUNABLES=glibc.malloc.hugetlb=1 \
	OMP_NUM_THREADS=1 $(WITH_MODULE) $(PYTHON)

bench-bindings: bench-bindings-build ## Time Python beside its peers, and C# beside C++
	$(RACE) bindings/bench/python_peers.py
	$(RACE) bindings/bench/simulation_peers.py
	mono build/csharp/BatchBench.exe

bench-bindings-build: csharp-assembly conda-env
	cmake --preset release $(PYTHON_OPTIONS)
	cmake --build build --parallel $(JOBS) --target ninecell_python
	$(CXX) -std=c++20 -O3 -shared -fPIC -Iinclude bindings/bench/reference.cpp \
		build/src/libninecell.a -o build/csharp/libreference.so
	mcs -optimize -reference:build/csharp/Ninecell.dll bindings/bench/BatchBench.cs \
		-out:build/csharp/BatchBench.exe
