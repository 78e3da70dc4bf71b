#!/usr/bin/env bash
# Usage: manual_page.sh PAGE. Runs the page's `sh` blocks in order, as a reader would.
# Commands that build or install Trundle stand in `console` blocks, which are left alone.
source "$(dirname "$0")/common.sh"
page=$root/$1

# The slow commands get less to do, so that the whole manual takes a few minutes.
trundle-cli() {
  local less=()
  case $1 in
    tune) less=(--rounds 2 --samples 64 --scenario forward-2m) ;;
    search) less=(--scenario forward-2m) ;;
    qualify) [[ $* == *--engine* ]] || less=(--configuration nominal) ;;
  esac
  if [[ $page == */tune-a-balancer.md ]]; then
    case $1 in
      qualify | tolerance) less+=(--scenario forward-2m) ;;
      sensitivity) less=(--samples 64) ;;
    esac
  fi
  echo "> trundle-cli $* ${less[*]}"
  judged command trundle-cli "$@" "${less[@]}"
}

trundle() { [[ -z $(type -P trundle) ]] || stays_open trundle "$@"; }

# What the reader is taken to have.
ln -s "$root/docs" "$root/resources" .
cp docs/examples/cart.urdf.xacro my_robot.urdf.xacro
if [[ $page == */fitting.md ]]; then
  trundle-cli new diff-drive my-robot.toml
  printf 'configuration,mass\nreal,28\n' >real.csv
  trundle-cli run my-robot.toml --configurations real.csv --out real
  cp real/trace.csv drive.csv
  printf 'direction,x,y,side\nccw,0.285,-0.245,4\ncw,-0.466,-0.597,4\n' >squares.csv
  # A ramp and a step of voltage, on a drive with Ks 0.3, Kv 2 and Ka 0.5.
  awk 'function test(ramp, step,   t, x, v, volts, rows) {
         for (t = 0; t < 4; t += 0.01) {
           volts = step + ramp * t
           rows = rows (t ? "," : "") "[" t "," volts "," x + 0 "," v + 0 "]"
           x += v * 0.01
           if (volts > 0.3) v += (volts - 0.3 - 2 * v) / 0.5 * 0.01
         }
         return "[" rows "]"
       }
       BEGIN { print "{\"slow-forward\":" test(1, 0) ",\"fast-forward\":" test(0, 6) "}" }' >sysid_data.json
fi

eval "$(block "$page")"
