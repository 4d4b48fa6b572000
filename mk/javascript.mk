# Emscripten pins a Binaryen that is too old, so a newer one has an environment of its own.
EMSCRIPTEN_ENV := $(CURDIR)/build/emscripten
WITH_EMSCRIPTEN := PATH="$(EMSCRIPTEN_ENV)/bin:$$PATH"
NPM_FOLDER := build/npm/ninecell
BENCH_PEERS_FOLDER := build/javascript-bench

.PHONY: emscripten npm playground bench-javascript

emscripten:
	@scripts/install-debian cmake ninja-build $(NODE_PACKAGES)
	@scripts/install-conda $(EMSCRIPTEN_ENV) emscripten=4.0.9 'libhwy>=1.4' fmt utfcpp
	@scripts/install-conda $(CURDIR)/build/binaryen 'binaryen>=121'

build_wasm = $(WITH_EMSCRIPTEN) cmake --preset $(1) --log-level=WARNING && \
	$(WITH_EMSCRIPTEN) cmake --build build/$(1) --parallel $(JOBS) --target $(2)

npm: emscripten node_modules/.package-lock.json ## Build the npm package in build/npm
	$(call build_wasm,wasm,ninecell_javascript)
	$(call build_wasm,wasm-float2,ninecell_javascript)
	rm -rf build/npm && mkdir -p $(NPM_FOLDER)
	cp -R LICENSE $(addprefix bindings/javascript/,package.json *.d.ts) $(NPM_FOLDER)
	node_modules/.bin/tsc --allowJs --noCheck --noResolve --removeComments --target es2022 \
		--outDir $(NPM_FOLDER)/src bindings/javascript/src/*.js bindings/javascript/src/entries/*.js
	cp docs/javascript.md $(NPM_FOLDER)/README.md
	cp build/wasm/ninecell_javascript.wasm $(NPM_FOLDER)/ninecell.wasm
	cp build/wasm-float2/ninecell_javascript.wasm $(NPM_FOLDER)/float2.wasm
	cd build/npm && npm pack --loglevel warn ./ninecell

playground: emscripten ## Build build/playground.html, which runs the library in a browser
	$(call build_wasm,wasm,ninecell_playground_page)
	cp build/wasm/playground.html build/playground.html

bench-javascript: npm ## Time the npm package beside its peers, in Node
	mkdir -p $(BENCH_PEERS_FOLDER)
	cp bindings/bench/javascript/* $(BENCH_PEERS_FOLDER)
	cd $(BENCH_PEERS_FOLDER) && npm install --no-save --no-package-lock --no-audit --no-fund \
		--ignore-scripts . ../npm/ninecell-*.tgz && node race.js $(ARGS)
