#!/usr/bin/env bash
# Makes the verifier in models/ from nothing. See models/README.md.
set -euo pipefail
work=models/.work
# The number of threads changes the sums, and with them the weights. Keeping freed memory saves a sixth of the time.
export OMP_NUM_THREADS=1 MALLOC_MMAP_THRESHOLD_=4000000000 MALLOC_TRIM_THRESHOLD_=4000000000

python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet --requirement models/requirements.txt

rm -rf "$work/tensors"
printf '%s\n' made1 made2 made3 made4 public real dev parity |
  xargs -P 2 -n 1 npx tsx models/dataset/export.ts "$work/tensors"

"$work/venv/bin/python" -u models/trainer/train.py "$work/tensors" --trunk "$work/tensors/trunk.pt"
"$work/venv/bin/python" models/trainer/ship.py "$work/tensors/verifier.pt" models test/answer/parity.json
