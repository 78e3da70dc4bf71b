#!/usr/bin/env bash
# No two folders include one another, however far round. tsort fails on a loop, and names it.
source "$(dirname "$0")/common.sh"
cd "$root"

grep -rE '^#include "' app core physics ui --include='*.h' --include='*.cpp' |
  sed -E 's|:#include "([^"]*)".*| \1|' |
  awk '{ for (i = 1; i <= 2; ++i) { n = split($i, part, "/"); $i = n > 2 ? part[1] "/" part[2] : part[1] } print }' |
  sort -u | tsort >"$folder/order"
grep -qx core/math "$folder/order" || fail "no includes were found"
