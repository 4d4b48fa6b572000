# Each step uses Ninecell as a stranger would, in a new folder outside the checkout. Those that
# take a git URL see only what is committed. Those in the first line share what `make libraries` and
# `make windows` build; each of the others compiles the core again.
PACKAGE_STEPS := installed c deb windows csharp dotnet
PACKAGE_STEPS += folders fetched embedded clang oldest newest python wheel aarch64 macos
PACKAGE_STEPS += npm playground
PACKAGE_TARGETS := $(PACKAGE_STEPS:%=test-package-%)
PACKAGE_TOOLS := git pkgconf dpkg-dev file binutils unzip mono-mcs mono-runtime wine64
PACKAGE_TOOLS += g++-11 clang-16 libc++-16-dev libc++abi-16-dev clang-19
PACKAGE_TOOLS += g++-aarch64-linux-gnu qemu-user chromium firefox-esr
WHEEL_ENV := $(CURDIR)/build/wheel-env

.PHONY: libraries deb wheel windows test-packages test-package-tools $(PACKAGE_TARGETS)

libraries: ## Build all that `cmake --install build` installs
	@scripts/install-debian $(BUILD_PACKAGES)
	cmake --preset release
	cmake --build build --parallel $(JOBS) --target ninecell_cli ninecell_c ninecell_c_static

deb: libraries ## Build a Debian package in build/
	@scripts/install-debian dpkg-dev file
	cd build && cpack

# auditwheel names the oldest Linux that the wheel runs on.
wheel: ## Build a Python wheel in build/wheel
	@scripts/install-debian $(BUILD_PACKAGES)
	@scripts/install-conda $(WHEEL_ENV) python=3.12 nanobind scikit-build-core pip auditwheel patchelf
	rm -rf build/wheel build/wheel-build/*.whl
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) $(WHEEL_ENV)/bin/python -m pip --isolated wheel . --no-index \
		--no-deps --no-build-isolation -C build-dir=build/wheel-build --wheel-dir build/wheel-build
	PATH="$(WHEEL_ENV)/bin:$$PATH" auditwheel repair --wheel-dir build/wheel build/wheel-build/*.whl

windows: ## Build the libraries and command line for Windows, with MinGW, in build/windows
	@scripts/install-debian $(BUILD_PACKAGES) dpkg-dev g++-mingw-w64-x86-64-posix libz-mingw-w64-dev
	scripts/unpack-debian-source build/sources highway
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) \
		scripts/build-windows-libraries $(CURDIR)/build/sources $(CURDIR)/build/windows-libraries
	cmake --preset windows
	cmake --build build/windows --parallel $(JOBS)

# One step at a time, as each builds on every core.
test-packages: test-package-tools ## Install and run every kind of package; slow, and not in CI
	+@$(MAKE) --jobs 1 $(PACKAGE_TARGETS)
	@echo "$(words $(PACKAGE_STEPS)) passed, 0 failed"

test-package-tools:
	@scripts/install-debian $(sort $(BUILD_PACKAGES) $(PACKAGE_TOOLS))

test-package-installed test-package-c: libraries
test-package-windows: windows libraries
test-package-csharp: csharp
test-package-dotnet: nuget
test-package-deb: deb
test-package-python: conda-env
test-package-wheel: wheel conda-env
test-package-npm: npm
test-package-playground: playground libraries node_modules/.package-lock.json

$(PACKAGE_TARGETS): test-package-%: test-package-tools
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) bash tests/packages/steps/$*.sh
