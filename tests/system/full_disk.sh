#!/usr/bin/env bash
# When there is no room to write, earlier results stay whole and the error says why.
source "$(dirname "$0")/common.sh"

trundle-cli run balancer --out results
cp -r results before
(
  ulimit -f 64
  ends_with 3 "trace.csv: writing failed" trundle-cli run balancer --seed 2 --out results
)
diff -r before results

ends_with 3 "standard output cannot be written" sh -c 'trundle-cli export balancer --format c >/dev/full'

# Root may write anywhere.
as_user=()
if ((EUID == 0)); then
  as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups)
  cp "$(type -P trundle-cli)" .
  PATH=$folder:$PATH
  chown -R 65534 .
fi
chmod a-w results
ends_with 2 "its folder is read-only" "${as_user[@]}" trundle-cli run balancer --seed 2 --out results
chmod u+w results
chmod a-w results/runs.csv
ends_with 2 "runs.csv: cannot be written; it is read-only" "${as_user[@]}" trundle-cli run balancer --seed 2 --out results
diff -r before results
