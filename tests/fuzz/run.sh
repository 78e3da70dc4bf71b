#!/usr/bin/env bash
# Usage: run.sh FOLDER SECONDS READER. FOLDER is the fuzz build; findings land in FOLDER/READER.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$1 seconds=$2 reader=$3

seeds=("$root/tests/fuzz/seeds/$reader")
[[ $reader != study ]] || seeds+=("$root/resources")
mkdir -p "$folder/$reader/corpus"
cd "$folder/$reader"
if TRUNDLE_READER=$reader "$folder/bin/trundle_fuzz" -max_total_time="$seconds" -timeout=20 \
  -rss_limit_mb=1000 -max_len=16384 corpus "${seeds[@]}" >log 2>&1; then
  echo "$reader: $(tail -n 1 log)"
else
  tail -n 40 log
  exit 1
fi
