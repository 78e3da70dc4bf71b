#!/usr/bin/env bash
# Remakes the pictures in docs/images by using the real window on a virtual screen.
# Needs a release build, and the packages xvfb, xauth, xdotool and imagemagick.
set -euo pipefail

if [[ ${1:-} != --on-virtual-screen ]]; then
  exec xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24 -noreset' "$0" --on-virtual-screen
fi
cd "$(dirname "$0")/.."

settings=$(mktemp -d)
trundle=
trap '[[ -z $trundle ]] || kill "$trundle"; rm -rf "$settings"' EXIT

open_study() {
  [[ -z $trundle ]] || kill "$trundle"
  XDG_CONFIG_HOME=$settings QT_QPA_PLATFORM=xcb build/release/bin/trundle "$@" &
  trundle=$!
  window=$(timeout 30 xdotool search --sync --onlyvisible --name "$1.*Trundle")
  xdotool windowmove "$window" 0 0 windowsize "$window" 1440 860
  sleep 3
}

click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }
fingerprint() { import -window "$window" -format '%#' info:; }

# The work is over once nothing on the screen moves.
save_when_still() {
  xdotool mousemove --window "$window" 700 10
  local now before=
  while now=$(fingerprint) && [[ $now != "$before" ]]; do
    before=$now
    sleep 10
  done
  import -window "$window" -strip "docs/images/$1.png"
}

open_study balancer
click 625 500  # pauses the pitch chart at the deepest lean
click 1380 41  # Qualify
save_when_still window

open_study diff-drive
click 1265 41  # Sweep…
dialog=$(timeout 30 xdotool search --sync --onlyvisible --name '^Sweep$')
sleep 2
xdotool mousemove --window "$dialog" 710 375 click 1  # Start
save_when_still sweep

open_study lesson-linearisation --present
xdotool windowsize "$window" 1280 720
sleep 2
xdotool mousemove --window "$window" 26 560 mousedown 1 mousemove --window "$window" 186 560 mouseup 1  # a wide swing
sleep 2
click 545 470  # pauses the angle chart
save_when_still lesson

open_study warehouse
click 560 76  # Design, which opens on Limits
save_when_still limits

open_study balancer
click 425 76  # Explain, which opens on Linear
save_when_still linear
click 678 76  # Bounds
save_when_still bounds

open_study ackermann
click 222 76   # Scenario
click 845 353  # Draw route
click 625 640  # pauses a chart
save_when_still route
click 560 76   # Design
click 800 76   # Compare
click 985 524  # starts it
save_when_still compare
