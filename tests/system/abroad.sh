#!/usr/bin/env bash
# A German locale, and spaces and accents in paths, change no result.
source "$(dirname "$0")/common.sh"
[[ -e /usr/share/i18n/locales/de_DE ]] || { echo "Skipped: the package locales is missing." && exit 77; }
localedef -i de_DE -f UTF-8 ./de_DE.UTF-8

# Usage: job FOLDER
job() {
  mkdir "$1"
  cp "$root/docs/examples/cart.urdf.xacro" "$1/wägelchen.xacro"
  printf 'configuration;mass\nschwer und müde;26,5\n' >"$1/robots.csv"
  trundle-cli import "$1/wägelchen.xacro" --out "$1/cart"
  trundle-cli run "$1/cart/study.toml" --configurations "$1/robots.csv" --out "$1/run"
  trundle-cli verify "$1/run" --rerun
  trundle-cli export hobby-balancer --format c --out "$1/c"
  cc -std=c99 -shared -fPIC "$1/c/controller.c" -o "$1/c/controller.so"
  trundle-cli run hobby-balancer --plugin "$1/c/controller.so" --out "$1/plugged"
}

away="Größe (été) & 机器人"
LC_ALL=C job home >/dev/null
(
  export LOCPATH=$folder LC_ALL=de_DE.UTF-8
  [[ $(env printf %.1f 1) == 1,0 ]] || fail "the German locale is not in use"
  job "$away" >/dev/null
)
for file in cart/study.toml run/{runs,trace,configurations}.csv c/controller.c plugged/trace.csv; do
  cmp "home/$file" "$away/$file"
done
