BUILD_PACKAGES += libfmt-dev libspng-dev libutfcpp-dev
# Debian's npm would displace a Node.js from elsewhere, which brings its own.
NODE_PACKAGES := $(if $(shell command -v npm),,nodejs npm)
TEST_PACKAGES += chromium firefox-esr $(NODE_PACKAGES)
TEST_STEPS += test-explainer
LINT_STEPS += lint-javascript
SANITIZED_TESTS += raster_test

node_modules/.package-lock.json: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

# Those goals get Node.js with their other tools.
node_modules/.package-lock.json: | $(if $(filter test test-explainer lint%,$(MAKECMDGOALS)),test-tools)

lint-javascript: node_modules/.package-lock.json
	node_modules/.bin/eslint .
	node_modules/.bin/tsc

test-explainer: test-build node_modules/.package-lock.json ## Drive the explainer in Chromium and Firefox
	node --test tests/pages/explainer.test.mjs
