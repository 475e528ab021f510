"""Small pieces that the network's parts share.

They must work on zero rows too. There, ONNX Runtime sums wrongly over an axis that is counted from the end.
"""

import torch
from torch import Tensor, nn

MASKED = -1e4


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def rows(values: Tensor, index: Tensor) -> Tensor:
    return torch.index_select(values, 0, index)


def sum_into(values: Tensor, index: Tensor, like: Tensor) -> Tensor:
    """Adds each row of `values` to the row that `index` names. The result has as many rows as `like`."""
    target = values.new_zeros(like.shape[0], values.shape[1])
    return target.scatter_add(0, index[:, None].expand(-1, values.shape[1]), values)


def masked_max(values: Tensor, mask: Tensor, dim: int) -> Tensor:
    """Zero where the mask leaves nothing, and never below zero."""
    return (values * mask).amax(dim).clamp(min=0)


def masked_mean(values: Tensor, mask: Tensor, dim: int) -> Tensor:
    return (values * mask).sum(dim) / mask.sum(dim).clamp(min=1)


def take(values: Tensor, index: Tensor) -> Tensor:
    return rows(values, index.flatten()).unflatten(0, (index.shape[0], index.shape[1]))


def as_inputs(tensors: tuple[Tensor, ...]) -> list[Tensor]:
    """JavaScript writes positions in 32 bits, and PyTorch indexes with 64."""
    return [tensor if tensor.is_floating_point() else tensor.long() for tensor in tensors]
