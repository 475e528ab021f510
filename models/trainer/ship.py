"""Writes the trained weights as ONNX, with what the server and the parity test need: ship.py FOLDER."""

import json
import sys
from hashlib import sha256
from pathlib import Path

import torch
from data import collate, read_examples, to_arrays
from inputs import RAGGED, Inputs
from network import Verifier

MODELS = Path(__file__).parent.parent
PARITY = MODELS.parent / "test" / "answer" / "parity.json"
# Well under a half, because a wrong answer that is accepted is worse than a refusal.
THRESHOLD = 0.2


def axes_of(name: str) -> dict[int, str]:
    """The inputs that start with the same word have the same number of rows."""
    first = {"text": "question", "word": "view"}.get(name.split("_")[0], name.split("_")[0])
    return {0: first} | ({1: RAGGED[name]} if name in RAGGED else {})


def main(folder: Path) -> None:
    model = Verifier().eval()
    model.load_state_dict(torch.load(folder / "verifier.pt"))
    examples = read_examples(folder)
    sample = [next(examples) for _ in range(8)]
    inputs = collate(sample).inputs
    program = torch.onnx.export(
        model,
        tuple(inputs),
        input_names=Inputs._fields,
        output_names=["routes", "candidates"],
        dynamic_shapes={"tensors": tuple(axes_of(name) for name in Inputs._fields)},
    )
    assert program is not None
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # They hold stack traces with the trainer's paths.
    program.save(MODELS / "verifier.onnx", external_data=False)

    version = sha256((MODELS / "verifier.onnx").read_bytes()).hexdigest()[:8]
    card = {"name": f"vouchgraph-verifier@{version}", "encoder": sample[0].encoder, "threshold": THRESHOLD}
    (MODELS / "verifier.json").write_text(json.dumps(card, indent=2) + "\n")

    scores = []
    for tensors in json.loads((folder / "parity.json").read_text()):
        arrays = to_arrays(tensors)
        routes, candidates = model(*(torch.from_numpy(arrays[name]) for name in Inputs._fields))
        scores.append({"routes": routes.tolist(), "candidates": candidates.tolist()})
    PARITY.write_text(json.dumps(scores) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
