"""Trains every variant on the recorded proposals: python -m paper.train FOLDER. Only `dev` makes choices."""

import copy
import json
import sys
import time
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch_geometric.data import Data
from torch_geometric.loader import DataLoader

from .cosine import COSINE, cosine_risks
from .graphs import prepared
from .guard import VARIANTS, Guard, Variant
from .recorded import SETS, read_rows
from .vectors import Vectors

SEED = 1
MAX_EPOCHS = 8
PATIENCE = 2
BATCH = 32
LEARNING_RATE = 1e-3


class Dev:
    """Measures as the benchmark does: the plain mean over the sets, with "wrong" as the positive class."""

    def __init__(self, vectors: Vectors) -> None:
        rows = read_rows("dev")
        self.graphs = prepared([row.case for row in rows], vectors)
        self.wrong = np.array([wrong for row in rows for wrong in row.wrong])
        self.sets = [np.array([row.source == source for row in rows for _ in row.wrong]) for source in SETS]

    def auroc(self, risks: list[float]) -> float:
        return float(np.mean([roc_auc_score(self.wrong[one], np.array(risks)[one]) for one in self.sets]))

    def best_f1(self, risks: list[float]) -> tuple[float, float]:
        """The best F1, and the threshold above which a risk is flagged to get it."""
        thresholds = np.quantile(risks, np.linspace(0, 1, 101))
        flagged = np.array(risks) > thresholds[:, None]
        hits, counts = flagged & self.wrong, flagged.astype(int) + self.wrong
        scores = np.mean([200 * hits[:, one].sum(1) / counts[:, one].sum(1) for one in self.sets], 0)
        return float(scores.max()), float(thresholds[scores.argmax()])


def fit(variant: Variant, graphs: list[Data], dev: Dev, table: Tensor) -> Guard:
    """The model as it was after its best epoch."""
    torch.manual_seed(SEED)
    model = Guard(variant)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE)
    best, scores = model, []
    for epoch in range(MAX_EPOCHS):
        model.train()
        for batch in DataLoader(graphs, BATCH, shuffle=True):
            optimizer.zero_grad()
            binary_cross_entropy_with_logits(model(batch, table), batch.wrong).backward()
            optimizer.step()
        scores.append(dev.auroc(model.eval().risks(dev.graphs, table)))
        print(f"  epoch {epoch + 1}: dev AUROC {scores[-1]:.3f}")
        if np.argmax(scores) == epoch:
            best = copy.deepcopy(model)
        elif epoch - np.argmax(scores) >= PATIENCE:
            break
    return best


def main(folder: Path) -> None:
    # The number of threads changes the sums, and with them the weights.
    torch.set_num_threads(1)
    began = time.monotonic()
    folder.mkdir(parents=True, exist_ok=True)
    vectors = Vectors(folder)
    rows = read_rows("train")
    graphs = prepared([row.case for row in rows], vectors)
    for graph, row in zip(graphs, rows, strict=True):
        graph.wrong = torch.tensor(row.wrong, dtype=torch.float)
    dev = Dev(vectors)

    thresholds = {}
    for name in [COSINE, *VARIANTS]:
        if name == COSINE:
            risks = cosine_risks(dev.graphs, vectors.table)
        else:
            model = fit(VARIANTS[name], graphs, dev, vectors.table)
            torch.save(model.state_dict(), folder / f"{name}.pt")
            risks = model.risks(dev.graphs, vectors.table)
        f1, thresholds[name] = dev.best_f1(risks)
        print(f"{name}: dev AUROC {dev.auroc(risks):.3f}, F1 {f1:.1f}, after {time.monotonic() - began:.0f} s")
    (folder / "thresholds.json").write_text(json.dumps(thresholds, indent=2))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
