#!/usr/bin/env bash
# Remakes docs/images/window.png by using the real window on a virtual screen.
# Needs a release build, and the packages xvfb, xauth, xdotool and imagemagick.
set -euo pipefail

if [[ ${1:-} != --on-virtual-screen ]]; then
  exec xvfb-run --auto-servernum --server-args='-screen 0 1440x860x24' "$0" --on-virtual-screen
fi
cd "$(dirname "$0")/.."

settings=$(mktemp -d)
XDG_CONFIG_HOME=$settings QT_QPA_PLATFORM=xcb build/release/bin/trundle balancer &
trundle=$!
trap 'kill "$trundle"; rm -rf "$settings"' EXIT
window=$(timeout 30 xdotool search --sync --onlyvisible --name 'balancer.*Trundle')

click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }
fingerprint() { import -window "$window" -format '%#' info:; }

sleep 3
click 625 480  # pauses the pitch chart at the deepest lean
click 1380 41  # Qualify
xdotool mousemove --window "$window" 700 10

# The qualification is over once nothing on the screen moves.
before=
while now=$(fingerprint) && [[ $now != "$before" ]]; do
  before=$now
  sleep 5
done
import -window "$window" -strip docs/images/window.png
