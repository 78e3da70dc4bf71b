#!/usr/bin/env bash
# Remakes the tutorial's pictures by following it in the real window, on a virtual screen.
# Needs a release build, and the packages xvfb, xauth, xdotool and imagemagick.
set -euo pipefail

if [[ ${1:-} != --on-virtual-screen ]]; then
  exec xvfb-run --auto-servernum --server-args='-screen 0 1366x768x24 -noreset' "$0" --on-virtual-screen
fi
cd "$(dirname "$0")/.."

settings=$(mktemp -d)
XDG_CONFIG_HOME=$settings QT_QPA_PLATFORM=xcb build/release/bin/trundle balancer &
trundle=$!
trap 'kill "$trundle"; rm -rf "$settings"' EXIT
window=$(timeout 30 xdotool search --sync --onlyvisible --name 'balancer.*Trundle')
xdotool windowmove "$window" 0 0 windowsize "$window" 1366 768 windowfocus "$window"
sleep 3

click() { xdotool mousemove --window "$window" "$1" "$2" click 1 sleep 1; }
show_page() { xdotool key "ctrl+$1" sleep 1; }

# Looks at the right end of the progress bar.
is_working() {
  [[ $(import -window "$window" -crop 1x1+1340+141 -depth 8 -format '%[hex:p{0,0}]' info:) =~ ^(EAEDF1|1668B3) ]]
}

finish() {
  xdotool mousemove --window "$window" 700 10
  while is_working; do sleep 1; done
  sleep 1
}

save() {
  finish
  import -window "$window" -strip "docs/images/tutorial-$1.png"
}

show_page 4    # How sure
click 830 495  # Sample robots
save sampled

show_page 5    # Worst case
click 830 495  # Find worst case
save search

show_page 6    # What matters
click 850 160  # Metric
xdotool type RMS
xdotool key Return sleep 1
click 830 495  # Find what matters
save sensitivity

show_page 7    # Tune
click 999 508  # Tune
finish
click 1325 108  # Apply
save tune

show_page 8    # Tolerance
click 470 160  # Parameter
xdotool type com_offset
xdotool key Return sleep 1
click 830 495  # Find tolerance
save tolerance
click 1300 108  # Apply as range

show_page 4
click 1210 108  # Sample robots
save cured
mogrify -crop 1366x322+0+0 +repage -strip docs/images/tutorial-cured.png
