CSHARP_RUNTIME := -unsafe -optimize '-recurse:bindings/csharp/package/Runtime/*.cs'
UNITY_PACKAGE := build/unity/org.ninecell.spatial

.PHONY: csharp csharp-assembly

csharp: csharp-assembly ## Build build/csharp/Ninecell.dll with its native library, and the Unity package
	rm -rf $(UNITY_PACKAGE)
	mkdir -p $(UNITY_PACKAGE)/Runtime/Plugins/x86_64
	cp -R bindings/csharp/package/. $(UNITY_PACKAGE)
	cp LICENSE $(UNITY_PACKAGE)/LICENSE.md
	cp build/csharp/libninecell_c.so $(UNITY_PACKAGE)/Runtime/Plugins/x86_64

csharp-assembly:
	@scripts/install-debian $(BUILD_PACKAGES) mono-mcs mono-runtime
	cmake --preset release
	cmake --build build --parallel $(JOBS) --target ninecell_c
	mkdir -p build/csharp
	mcs $(CSHARP_RUNTIME) -target:library -out:build/csharp/Ninecell.dll
	cp build/bindings/c/libninecell_c.so build/csharp
