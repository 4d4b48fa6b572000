CSHARP_RUNTIME := -unsafe -optimize '-recurse:bindings/csharp/package/Runtime/*.cs'
LINUX_PLUGIN := $(CURDIR)/build/csharp/libninecell_c.so
WINDOWS_PLUGIN := $(CURDIR)/build/csharp/ninecell_c.dll
# The last SDK that can compile for .NET Standard without a download.
DOTNET_ENV := $(CURDIR)/build/dotnet-8

.PHONY: csharp csharp-assembly csharp-plugins nuget

csharp: csharp-plugins ## Build build/csharp/Ninecell.dll with its native libraries, and the Unity package
	scripts/pack-unity.py build/unity/org.ninecell.spatial $(LINUX_PLUGIN) $(WINDOWS_PLUGIN)

nuget: csharp-plugins ## Build the NuGet package in build/nuget
	@scripts/install-conda $(DOTNET_ENV) dotnet-sdk=8
	rm -rf build/nuget && mkdir build/nuget
	scripts/dotnet $(DOTNET_ENV) pack bindings/csharp --disable-build-servers \
		--artifacts-path $(CURDIR)/build/nuget-build --source $(CURDIR)/build/nuget --output build/nuget \
		-p:LinuxLibrary=$(LINUX_PLUGIN) -p:WindowsLibrary=$(WINDOWS_PLUGIN)

csharp-plugins: csharp-assembly windows
	x86_64-w64-mingw32-strip -o $(WINDOWS_PLUGIN) build/windows/bindings/c/ninecell_c.dll

csharp-assembly:
	@scripts/install-debian $(BUILD_PACKAGES) mono-mcs mono-runtime python3
	cmake --preset release
	cmake --build build --parallel $(JOBS) --target ninecell_c
	mkdir -p build/csharp
	mcs $(CSHARP_RUNTIME) -target:library -out:build/csharp/Ninecell.dll
	strip -o $(LINUX_PLUGIN) build/bindings/c/libninecell_c.so
