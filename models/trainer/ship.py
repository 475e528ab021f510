"""Writes trained weights as ONNX, with the card that the server reads: ship.py WEIGHTS OUT [PARITY_FILE]."""

import json
import sys
from hashlib import sha256
from pathlib import Path

import torch
from data import collate, read_examples
from inputs import RAGGED, Reading
from network import Verifier
from report import THRESHOLD
from torch import Tensor, nn

# The inputs that start with the same word have the same number of rows, and so do these.
SAME_ROWS = {"text": "question", "label": "question", "word": "view", "read": "view"}


def axes_of(name: str) -> dict[int, str]:
    first = name.split("_")[0]
    return {0: SAME_ROWS.get(first, first)} | ({1: RAGGED[name]} if name in RAGGED else {})


def export(half: nn.Module, inputs: dict[str, Tensor], outputs: tuple[str, ...], path: Path) -> bytes:
    program = torch.onnx.export(
        half,
        tuple(tensor.detach().clone() for tensor in inputs.values()),
        input_names=list(inputs),
        output_names=outputs,
        dynamic_shapes={"tensors": tuple(map(axes_of, inputs))},
    )
    assert program is not None
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # They hold stack traces with the trainer's paths.
    program.save(path, external_data=False)
    return path.read_bytes()


def main(weights: Path, out: Path, parity: Path | None = None) -> None:
    model = Verifier().eval()
    model.load_state_dict(torch.load(weights))
    cases = list(read_examples(weights.parent, "parity"))
    batch = collate(cases)
    reading = model.routes(*batch.routes)
    out.mkdir(parents=True, exist_ok=True)
    first = export(model.routes, batch.routes._asdict(), Reading._fields, out / "routes.onnx")
    second_inputs = reading._asdict() | batch.candidates._asdict()
    second = export(model.candidates, second_inputs, ("logits",), out / "candidates.onnx")

    name = f"vouchgraph-verifier@{sha256(first + second).hexdigest()[:8]}"
    card = {"name": name, "encoder": (weights.parent / "encoder.txt").read_text(), "threshold": THRESHOLD}
    (out / "verifier.json").write_text(json.dumps(card, indent=2) + "\n")
    if parity:
        scores = [model(collate([case])) for case in cases]
        rows = [{"routes": routes.tolist(), "candidates": candidates.tolist()} for routes, candidates in scores]
        parity.write_text(json.dumps(rows) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
