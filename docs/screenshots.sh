#!/usr/bin/env bash
# Remakes the pictures in docs/images, by having tests/pictures use the real window off screen.
# A pattern, such as 'Lesson' or 'Linear*', remakes only some. Needs a release build and ImageMagick.
set -euo pipefail
shopt -s nullglob

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
taker=$root/build/release/bin/window_pictures

fail() {
  echo "screenshots.sh: $1" >&2
  exit 1
}

[[ -x $taker ]] || fail "there is no $taker; run ./dev build"
command -v convert >/dev/null || fail "ImageMagick is not installed"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch XDG_DATA_HOME=$scratch QT_SCALE_FACTOR=1

"$taker" --gtest_filter="Pictures.${1:-*}" || fail "a picture failed, so docs/images is unchanged"
made=(*.png)
((${#made[@]})) || fail "no picture matches '${1:-*}'"

# NAME.frame000.png and those after it make an animation, whose frames hold only what changes.
for first in *.frame000.png; do
  name=${first%%.*}
  convert "$first" +dither -colors 255 palette.gif
  convert -delay 8 -loop 0 "$name".frame*.png +dither -remap palette.gif \
    -layers RemoveDups -layers Optimize "$root/docs/images/$name.gif"
  rm "$name".frame*.png
done

for picture in *.png; do
  # 256 colours make it a third of the size.
  convert "$picture" -strip +dither -colors 256 -quality 95 "PNG8:$root/docs/images/$picture"
done
echo "Remade the pictures of ${1:-every page}"
