#!/usr/bin/env bash
# Makes the aligner and the checker in models/reading/ from nothing. See models/reading/README.md.
set -euo pipefail
work=$PWD/models/.work/reading
python=$PWD/models/.work/venv/bin/python

python3 -m venv models/.work/venv
"$python" -m pip install --quiet --requirement models/requirements.txt

(cd models/trainer && "$python" -m reading.bases "$work")
npx tsx models/dataset/reading/export.ts "$work" "$@"
(cd models/trainer && "$python" -u -m reading.train_aligner "$work" && "$python" -u -m reading.train_checker "$work")

cp "$work"/*.onnx "$work"/*-tokenizer.json models/reading/
cd models/reading
name() { echo "vouchgraph-$1@$(cat "${@:2}" | sha256sum | cut -c1-8)"; }
printf '{\n  "aligner": "%s",\n  "checker": "%s"\n}\n' "$(name aligner aligner.onnx terms.onnx)" "$(name checker checker.onnx)" >readers.json
