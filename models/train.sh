#!/usr/bin/env bash
# Makes models/verifier.onnx from nothing. See models/README.md.
set -euo pipefail
work=models/.work

python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet --requirement models/requirements.txt

npx tsx models/dataset/export.ts "$work" 0 &
npx tsx models/dataset/export.ts "$work" 1
wait $!
npx tsx models/dataset/parity.ts "$work"

# The number of threads changes the sums, and with them the weights.
OMP_NUM_THREADS=1 "$work/venv/bin/python" -u models/trainer/train.py "$work"
"$work/venv/bin/python" models/trainer/ship.py "$work"
