#!/usr/bin/env bash
# Trains the baselines that the benchmarks print beside the verifier.
set -euo pipefail
work=$(cd "$(dirname "$0")/../.." && pwd)/.work

[ -x "$work/venv/bin/python" ] || python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet --requirement "$work/../requirements.txt"
PYTHONPATH="$work/../trainer" "$work/venv/bin/python" -u -m paper.train "${1:-$work/paper}"
