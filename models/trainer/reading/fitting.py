"""What the training of both networks shares."""

import json
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from .encoder import MAX_TOKENS, Part

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text().splitlines()]


class Texts:
    """The tokens of some rows, padded and on the device."""

    def __init__(self, rows: list[Row]) -> None:
        def padded(key: str, filler: int) -> Tensor:
            return torch.tensor([row[key] + [filler] * (MAX_TOKENS - len(row[key])) for row in rows], device=DEVICE)

        self.ids, self.parts = padded("ids", 0), padded("parts", Part.PADDING)
        self.lengths = [len(row["ids"]) for row in rows]

    def __getitem__(self, rows: list[int]) -> tuple[Tensor, Tensor]:
        longest = max(self.lengths[row] for row in rows)
        return self.ids[rows, :longest], self.parts[rows, :longest]

    def batches(self, size: int) -> Iterator[list[int]]:
        """Without end, in random order. A batch's rows are of like length, which halves the padding."""
        while True:
            order = sorted(range(len(self.lengths)), key=lambda row: self.lengths[row] + 20 * random.random())
            batches = [order[start : start + size] for start in range(0, len(order), size)]
            yield from random.sample(batches, len(batches))


def fit(model: nn.Module, loss: Callable[[], Tensor], report: Callable[[], str], steps: int, rate: float) -> None:
    """What is new learns faster than what was pretrained."""
    groups: dict[bool, list[Tensor]] = {True: [], False: []}
    for name, weight in model.named_parameters():
        groups["_head" in name or ".parts." in name].append(weight)
    rates = [rate * (10 if is_new else 1) for is_new in groups]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups.values()], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, steps, pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    for step in range(1, steps + 1):
        model.train()
        with torch.autocast(DEVICE, torch.bfloat16):
            value = loss()
        optimiser.zero_grad()
        value.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        if step % max(1, steps // 4) == 0:
            model.eval()
            with torch.no_grad():
                print(f"step {step}: loss {value.item():.3f}, {report()}", flush=True)
