"""Reads what models/dataset/export.ts wrote, and makes batches."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from inputs import POINTS_AT, RAGGED, Inputs, is_float
from numpy.typing import NDArray
from torch import Tensor

WIDTH = 384
LEVELS = ("route1_step", "route2_step", "route3_step")

Array = NDArray[Any]


@dataclass
class Example:
    set: str
    split: str
    encoder: str
    exact: bool
    arrays: dict[str, Array]
    vectors: Array
    text_rows: Array
    context_rows: Array
    route_right: Array
    candidate_right: Array
    candidate_proposed: Array

    def inputs(self) -> dict[str, Array]:
        return self.arrays | {
            "text_vectors": self.vectors[self.text_rows][None],
            "word_context": self.vectors[self.context_rows],
        }


@dataclass
class Batch:
    inputs: Inputs
    view_exact: Tensor
    route_right: Tensor
    candidate_right: Tensor
    candidate_proposed: Tensor


def to_arrays(tensors: dict[str, Any]) -> dict[str, Array]:
    return {
        name: np.array(tensor["data"], np.float32 if is_float(name) else np.int32).reshape(tensor["dims"])
        for name, tensor in tensors.items()
    }


def read_examples(folder: Path) -> Iterator[Example]:
    for path in sorted(folder.glob("part*.jsonl")):
        vectors = np.fromfile(path.with_suffix(".f32"), np.float32).reshape(-1, WIDTH)
        with path.open() as lines:
            for record in map(json.loads, lines):
                yield Example(
                    **{key: record[key] for key in ("set", "split", "encoder", "exact")},
                    arrays=to_arrays(record["tensors"]),
                    vectors=vectors,
                    text_rows=np.array(record["text_rows"], np.int32),
                    context_rows=np.array(record["context_rows"], np.int32),
                    route_right=np.array(record["route_right"], np.float32),
                    candidate_right=np.array(record["candidate_right"], np.float32),
                    candidate_proposed=np.array(record["candidate_proposed"], np.float32),
                )


def join_padded(arrays: list[Array]) -> Array:
    rows, longest = sum(len(array) for array in arrays), max(array.shape[1] for array in arrays)
    joined = np.zeros((rows, longest, *arrays[0].shape[2:]), arrays[0].dtype)
    at = 0
    for array in arrays:
        joined[at : at + len(array), : array.shape[1]] = array
        at += len(array)
    return joined


def collate(examples: list[Example]) -> Batch:
    parts = [example.inputs() for example in examples]
    sizes = {name: np.array([len(part[name]) for part in parts]) for name in Inputs._fields}
    joined = {}
    for name in Inputs._fields:
        arrays = [part[name] for part in parts]
        joined[name] = join_padded(arrays) if name in RAGGED else np.concatenate(arrays)
        if name in POINTS_AT:
            counted = sizes[POINTS_AT[name]]
            joined[name] += np.repeat(np.cumsum(counted) - counted, sizes[name]).astype(np.int32)

    # A batch lists routes by depth and then by question, where its examples list them by question.
    depths = np.concatenate([np.repeat([0, 1, 2], [len(part[level]) for level in LEVELS]) for part in parts])
    order = np.argsort(depths, kind="stable")
    routes = sum(sizes[level] for level in LEVELS)
    reached = joined["reach_route"] + np.repeat(np.cumsum(routes) - routes, sizes["reach_route"])
    joined["reach_route"] = np.argsort(order)[reached].astype(np.int32)

    return Batch(
        Inputs(**{name: torch.from_numpy(array) for name, array in joined.items()}),
        view_exact=torch.from_numpy(np.repeat([example.exact for example in examples], sizes["view_kind"])),
        route_right=torch.from_numpy(np.concatenate([example.route_right for example in examples])[order]),
        candidate_right=torch.from_numpy(np.concatenate([example.candidate_right for example in examples])),
        candidate_proposed=torch.from_numpy(np.concatenate([example.candidate_proposed for example in examples])),
    )


def batches(examples: list[Example], size: int, rng: random.Random) -> list[list[Example]]:
    """Questions of like length share a batch, since each batch is padded to its longest."""
    ordered = sorted(examples, key=lambda example: example.context_rows.shape[1] + 3 * rng.random())
    groups = [ordered[at : at + size] for at in range(0, len(ordered), size)]
    rng.shuffle(groups)
    return groups
