"""python -m reading.train_checker WORK [STEPS]"""

import random
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn import functional

from .fitting import DEVICE, Texts, fit, read_rows
from .networks import Checker
from .ship import ship

BATCH = 128
RATE = 8e-5
# Some of the labels are wrong, and the odds should not claim otherwise.
SMOOTHING = 0.01


def main(work: Path, steps: int = 1100) -> None:
    random.seed(1)
    torch.manual_seed(1)
    model = Checker(load_file(work / "checker-base.safetensors")).to(DEVICE)
    train, dev = (read_rows(work / f"claims-{split}.jsonl") for split in ("train", "dev"))
    texts, dev_texts = Texts(train), Texts(dev)
    targets = torch.tensor([1 - SMOOTHING if row["holds"] else SMOOTHING for row in train], device=DEVICE)
    batches = texts.batches(BATCH)

    def loss() -> Tensor:
        rows = next(batches)
        return functional.binary_cross_entropy_with_logits(model(*texts[rows]), targets[rows])

    def report() -> str:
        figures = []
        for name in sorted({row["set"] for row in dev}):
            rows = [at for at, row in enumerate(dev) if row["set"] == name]
            area = roc_auc_score([dev[at]["holds"] for at in rows], model(*dev_texts[rows]).tolist())
            figures.append(f"{name} {area:.3f}")
        return f"AUROC {', '.join(figures)}"

    fit(model, loss, report, steps, RATE)
    ship(model, texts[[0]], "odds", work / "checker.onnx")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
