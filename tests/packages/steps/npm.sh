# The npm package, installed from its archive: in Node, in browsers, and under TypeScript.
source "$(dirname "$0")/common.sh"

echo '{"private": true}' >package.json
npm install --offline --no-audit --no-fund "$root"/build/npm/ninecell-*.tgz
cp -R "$root/tests/javascript" tests
cp -R "$root/tests/api/javascript.mts" "$root/tests/world/saving/format_1" .

AIRPORTS=$(node --input-type=module --eval '
  import { readFileSync } from "node:fs";
  import { report } from "./programs/airports.mjs";
  console.log(report(readFileSync("airports.csv", "utf8")));')
expect_airports echo "$AIRPORTS"
GOLDEN_HASH=$(sed -n 's/.*kGoldenHash = 0x\(.*\);/\1/p' "$root/tests/core/golden_hash.cpp")
export AIRPORTS GOLDEN_HASH
node --test tests/*.test.mjs "$root/tests/pages/package.test.mjs"

"$root/node_modules/.bin/tsc" --strict --target es2022 --module nodenext javascript.mts
node javascript.mjs
python3 "$root/tests/packages/doc_examples.py" js "$folder/node_modules"

# All that a page downloads for the small build.
cd node_modules/ninecell
scripts=$(find src/entries/float2-browser.js src/*.js ! -name analysis.js)
bytes=$(($(gzip -9 <float2.wasm | wc -c) + $(cat $scripts | gzip -9 | wc -c)))
[ "$bytes" -le 200000 ] || fail "ninecell/float2 takes $bytes bytes gzipped"
echo "ok: ninecell/float2 takes $bytes bytes gzipped"
