"""Reads what models/dataset/writer.ts wrote, and makes batches."""

import json
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from inputs import POINTS_AT, RAGGED, STORED_AS, CandidateInputs, RouteInputs, is_float
from numpy.typing import NDArray
from torch import Tensor

WIDTH = 384
LEVELS = ("route1_step", "route2_step", "route3_step")

Array = NDArray[Any]


@dataclass(slots=True)
class Example:
    set: str
    split: str
    exact: bool
    words: int
    record: bytes  # kept as text, which is a tenth of its size as objects
    stored: Array
    vectors: Array

    def arrays(self) -> dict[str, Array]:
        arrays: dict[str, Array] = {}
        at = 0
        for name, dims in json.loads(self.record)["dims"].items():
            flat = self.stored[at : (at := at + math.prod(dims))]
            arrays[name] = (flat.view(np.float32) if is_float(name) else flat).reshape(dims)
        return arrays | {name: self.vectors[arrays[rows]] for name, rows in STORED_AS.items()}


@dataclass
class Batch:
    routes: RouteInputs
    candidates: CandidateInputs
    view_exact: Tensor
    route_right: Tensor
    candidate_right: Tensor
    candidate_proposed: Tensor


def read_examples(folder: Path, part: str = "*") -> Iterator[Example]:
    for path in sorted(folder.glob(f"{part}.jsonl")):
        vectors = np.asarray(np.memmap(path.with_suffix(".f32"), np.float32, "r")).reshape(-1, WIDTH)
        stored, at = np.asarray(np.memmap(path.with_suffix(".bin"), np.int32, "r")), 0
        for line in path.read_bytes().splitlines():
            record = json.loads(line)
            own = stored[at : (at := at + sum(map(math.prod, record["dims"].values())))]
            words = record["dims"]["word_texts"][1]
            yield Example(record["set"], record["split"], record["exact"], words, line, own, vectors)


def join_padded(arrays: list[Array]) -> Array:
    rows, longest = sum(len(array) for array in arrays), max(array.shape[1] for array in arrays)
    joined = np.zeros((rows, longest, *arrays[0].shape[2:]), arrays[0].dtype)
    at = 0
    for array in arrays:
        joined[at : at + len(array), : array.shape[1]] = array
        at += len(array)
    return joined


def collate(examples: list[Example]) -> Batch:
    parts = [example.arrays() for example in examples]
    names = [*RouteInputs._fields, *CandidateInputs._fields, "route_right", "candidate_labels"]
    sizes = {name: np.array([len(part[name]) for part in parts]) for name in names}
    joined = {}
    for name in names:
        arrays = [part[name] for part in parts]
        joined[name] = join_padded(arrays) if name in RAGGED else np.concatenate(arrays)
        if name in POINTS_AT:
            counted = sizes[POINTS_AT[name]]
            joined[name] += np.repeat(np.cumsum(counted) - counted, sizes[name]).astype(np.int32)

    # A batch lists routes by depth and then by question, where its examples list them by question.
    depths = np.concatenate([np.repeat([0, 1, 2], [len(part[level]) for level in LEVELS]) for part in parts])
    order = np.argsort(depths, kind="stable")
    routes = sizes["route_right"]
    reached = joined["reach_route"] + np.repeat(np.cumsum(routes) - routes, sizes["reach_route"])
    joined["reach_route"] = np.argsort(order)[reached].astype(np.int32)

    tensors = {name: torch.from_numpy(array) for name, array in joined.items()}
    return Batch(
        RouteInputs(*(tensors[name] for name in RouteInputs._fields)),
        CandidateInputs(*(tensors[name] for name in CandidateInputs._fields)),
        view_exact=torch.from_numpy(np.repeat([example.exact for example in examples], sizes["view_kind"])),
        route_right=tensors["route_right"][order].float(),
        candidate_right=tensors["candidate_labels"][:, 0],
        candidate_proposed=tensors["candidate_labels"][:, 1],
    )


def batches(examples: list[Example], size: int, rng: random.Random) -> list[list[Example]]:
    """Questions of like length share a batch, since each batch is padded to its longest."""
    ordered = sorted(examples, key=lambda example: example.words + 2 * rng.random())
    groups = [ordered[at : at + size] for at in range(0, len(ordered), size)]
    rng.shuffle(groups)
    return groups
