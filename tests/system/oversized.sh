#!/usr/bin/env bash
# Input past each limit is refused by name, in 1 GB of memory.
source "$(dirname "$0")/common.sh"

repeated() { awk -v text="$1" -v times="$2" 'BEGIN { while (times-- > 0) printf "%s", text }'; }
refused() { (ulimit -v 1000000 && ends_with 2 "$1" trundle-cli "${@:2}"); }
study() { { printf 'format = 1\nmodel = "diff-drive"\n' && cat; } >big.toml; }

truncate -s 3G huge.csv
ln -s huge.csv huge.toml
refused "limit of 4 MB" run huge.toml
refused "limit of 64 MB" run balancer --configurations huge.csv
refused "limit of 8 MB" run mecanum --route huge.csv
refused "limit of 4 MB" import huge.csv
refused "huge.csv" fit diff-drive huge.csv
refused "huge.csv" calibrate diff-drive huge.csv

{ echo 'a = ['; repeated "$(repeated '[],' 1000)\n" 1300; echo ']'; } | study
refused "limit of 500000 values" run big.toml
{ printf 'a = '; repeated '[\n' 100000; } | study
refused "nested" run big.toml
{ repeated 'a.' 8000; echo 'a = 1'; } | study
refused "nested" run big.toml
{ printf '["%s"]\nb = [\n' "$(repeated a 16000)"; repeated '1,\n' 1000000; echo ']'; } | study
refused "limit of 400 bytes" run big.toml
printf '[[scenarios]]\nname = "long"\nduration = 1e9\n' | study
refused "600" run big.toml
repeated '[[scenarios]]\nname = "a"\n' 1001 | study
refused "1000" run big.toml

{ printf 'configuration'; repeated ',a' 4000000; } >wide.csv
refused "limit of 1000 columns" run balancer --configurations wide.csv
{ echo configuration,mass; repeated 'a,1\n' 4000000; } >long.csv
refused "limit of 500000 rows" run balancer --configurations long.csv
{ echo x,y; seq -f '%g,0' 0 0.1 600; } >far.csv
refused "5000" run mecanum --route far.csv
{ echo t,speed; repeated '1,1\n' 5000001; } >log.csv
refused "5,000,000 rows" fit diff-drive log.csv
{ printf '{"slow-forward":'; repeated '[' 8000000; } >deep.json
refused "nested" fit diff-drive deep.json
{ printf '<robot>'; repeated '<a>' 100000; } >deep.urdf
refused "nested" import deep.urdf

refused "1000000" qualify balancer --samples 1000001
