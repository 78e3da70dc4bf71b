#!/usr/bin/env bash
# Usage: installed.sh BUILD. Installs that build elsewhere, and does the main job there.
source "$(dirname "$0")/common.sh"
prefix="$folder/my apps"
cmake --install "$1" --prefix "$prefix" >/dev/null
PATH=$prefix/bin:${CONDA_PREFIX:+$CONDA_PREFIX/bin:}/usr/bin:/bin

trundle-cli new balancer mine.toml
trundle-cli qualify mine.toml --scenario forward-2m --configuration nominal --out results
trundle-cli verify results

cc -std=c99 -shared -fPIC -I "$prefix/include" "$prefix/share/doc/trundle/resources/plugin/example.c" -o example.so
ends_with 0 PASS trundle-cli run balancer --plugin example.so
ends_with 0 PASS trundle-cli run cart-pole --plugin "$prefix/share/doc/trundle/resources/plugin/cart_pole_example.py"

if grep -qx 'TRUNDLE_PYTHON:BOOL=ON' "$1/CMakeCache.txt"; then
  python=$(sed -n 's/^Python_EXECUTABLE:[A-Z]*=//p' "$1/CMakeCache.txt")
  PYTHONPATH=$(echo "$prefix"/lib/python3*/site-packages) "$python" - "$prefix" <<'END'
import sys
import trundle

assert trundle.__file__.startswith(sys.argv[1]), trundle.__file__
study = trundle.load("mine.toml")
result = study.qualify(scenario="forward-2m", configuration="nominal", out="from-python")
assert result.runs["passed"].all()
assert study.run(plugin="example.so")
assert trundle.load("cart-pole").run(
    plugin=f"{sys.argv[1]}/share/doc/trundle/resources/plugin/cart_pole_example.py")
END
  diff -r results from-python || fail "Python and the command line wrote different results"
fi

grep -q '^\.SS qualify STUDY$' "$prefix/share/man/man1/trundle-cli.1" || fail "the man page lacks qualify"
[[ -e $prefix/share/doc/trundle/docs/README.md ]] || fail "the manual lacks its index"
! ldd "$prefix/bin/trundle-cli" | grep Qt || fail "trundle-cli links Qt"
if [[ -e $prefix/bin/trundle ]]; then stays_open trundle mine.toml; fi

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/trundle-cli"
completes() {
  COMP_WORDS=(trundle-cli "${@:2}")
  COMP_CWORD=$(($# - 1))
  _trundle_cli trundle-cli "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
  [[ ${COMPREPLY[*]} == "$1" ]] || fail "${COMP_WORDS[*]} completes to ${COMPREPLY[*]}"
}
completes qualify qua
completes hobby-balancer qualify hobby-b
completes mine.toml run min
completes --samples qualify balancer --sam
completes pololu-4845 run balancer --part pololu-48
completes lsm6dso parts lsm6dso
completes fast run balancer --engine f
completes nav2 export warehouse --format n
