# Each step uses Ninecell as a stranger would, in a new folder outside the checkout. Those that
# take a git URL see only what is committed. The first four share the release build; each of the
# others compiles the core once, through CMAKE_CXX_COMPILER_LAUNCHER if the environment sets it.
PACKAGE_STEPS := installed c csharp deb fetched clang python aarch64
PACKAGE_TARGETS := $(PACKAGE_STEPS:%=test-package-%)
PACKAGE_TOOLS := git pkgconf dpkg-dev file binutils mono-mcs mono-runtime clang-19
PACKAGE_TOOLS += g++-aarch64-linux-gnu qemu-user

.PHONY: libraries deb test-packages test-package-tools $(PACKAGE_TARGETS)

libraries: ## Build all that `cmake --install build` installs
	@scripts/install-debian $(BUILD_PACKAGES)
	cmake --preset release
	cmake --build build --parallel $(JOBS) --target ninecell_cli ninecell_c ninecell_c_static

deb: libraries ## Build a Debian package in build/
	@scripts/install-debian dpkg-dev file
	cd build && cpack

# One step at a time, as each builds on every core.
test-packages: test-package-tools ## Install and run every kind of package; slow, and not in CI
	+@$(MAKE) --jobs 1 $(PACKAGE_TARGETS)
	@echo "$(words $(PACKAGE_STEPS)) passed, 0 failed"

test-package-tools:
	@scripts/install-debian $(sort $(BUILD_PACKAGES) $(PACKAGE_TOOLS))

test-package-installed test-package-c: libraries
test-package-csharp: csharp
test-package-deb: deb
test-package-python: conda-env

$(PACKAGE_TARGETS): test-package-%: test-package-tools
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) bash tests/packages/steps/$*.sh
