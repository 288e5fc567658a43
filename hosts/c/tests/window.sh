#!/usr/bin/env bash
# Drives the SDL example in the current display, and checks its pixels: `window.sh DIG PICTURE.png`.
set -euo pipefail

"$1" &
program=$!
trap 'kill "$program" && wait "$program"' EXIT
window=$(timeout 30 xdotool search --sync --name 'Gouge: dig')

colour_at() { import -window "$window" -crop "1x1+$1+$2" -depth 8 rgb:- | od -An -tu1 | xargs; }

# eventually X Y = COLOUR, or != COLOUR
eventually() {
  for _ in $(seq 50); do
    if test "$(colour_at "$1" "$2")" "$3" "$4"; then return; fi
    sleep 0.2
  done
  echo "The pixel at $1, $2 is $(colour_at "$1" "$2"), and should be $3 $4." >&2 && exit 1
}

sky='135 206 235' land='120 80 40'
eventually 400 400 = "$land"
xdotool mousemove --window "$window" 400 400 mousedown 1
eventually 400 400 = "$sky"
# Sand that is poured far above comes to rest in the valley.
eventually 200 320 = "$sky"
xdotool mouseup 1 mousemove --window "$window" 200 100 mousedown 3 sleep 1.5 mouseup 3
eventually 200 100 = "$sky"
eventually 200 320 != "$sky"
import -window "$window" "$2"
echo "The example digs and pours sand."
