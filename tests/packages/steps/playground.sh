# The playground, as one file with nothing beside it, in Chromium and Firefox.
source "$(dirname "$0")/common.sh"

cp "$root/build/playground.html" .
PLAYGROUND=$folder/playground.html node --test "$root/tests/pages/playground.test.mjs"
