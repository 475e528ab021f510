"""The aligner and the checker."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .encoder import WIDTH, Dense, Encoder, Part

DIRECTION = 30
NARROW = 128
SHARPNESS = 20
# Nearly every term is wrong for a fact, so training starts from low odds.
FIRST_BIAS = -10


def head(inputs: int, outputs: int) -> nn.Module:
    """Starts near zero, so that the pretrained model's sense of meaning is where training begins."""
    last = nn.Linear(WIDTH, outputs)
    nn.init.normal_(last.weight, std=0.003)
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.GELU(), last)


def mean(states: Tensor, chosen: Tensor) -> Tensor:
    weights = chosen[..., None].float()
    return (states * weights).sum(1) / weights.sum(1).clamp(min=1)


class TermHead(nn.Module):
    """A term's vector, from the frozen encoder's vectors of its whole text, its label, its domain and its range."""

    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.tensor([0.7, 0.4, 0, 0]))
        last = nn.Linear(NARROW, WIDTH + DIRECTION + 1)
        nn.init.normal_(last.weight, std=0.003)
        self.net = nn.Sequential(nn.Dropout(0.15), nn.Linear(4 * WIDTH, NARROW), nn.GELU(), last)

    def forward(self, texts: Tensor) -> Tensor:
        # The pretrained meaning is only nudged, or terms that training never saw would lose theirs.
        shift, direction, bias = self.net(texts.flatten(1) * 10).float().split([WIDTH, DIRECTION, 1], -1)
        meaning = functional.normalize((texts * self.mix[:, None]).sum(1) + shift * 0.05, dim=-1)
        return torch.cat([meaning, direction, bias, torch.ones_like(bias)], -1)


class Aligner(nn.Module):
    """
    Gives a fact six vectors. The product of one with a term's is the log odds that the term is right.
    The six are: the label's meaning, forward and backward; the sentence's, likewise; the subject's type; the object's.
    No other token attends to the label, so the last four are evidence that a wrong label cannot sway.
    """

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        self.encoder = Encoder(weights, dropout=0)
        self.term_head = TermHead()
        self.label_head = head(4 * WIDTH, WIDTH + 2 * DIRECTION + 1)
        self.sentence_head = head(3 * WIDTH, WIDTH + 2 * DIRECTION + 1)
        self.type_head = head(WIDTH, WIDTH + 2 * DIRECTION + 1)

    def forward(self, ids: Tensor, parts: Tensor) -> Tensor:
        is_label, is_padding = parts == Part.LABEL.value, parts == Part.PADDING.value
        states = self.encoder(ids, parts, is_padding[:, None] | (is_label[:, None] & ~is_label[..., None]))
        whole, label = mean(states, ~is_label & ~is_padding), mean(states, is_label)
        subject, object_ = mean(states, parts == Part.SUBJECT.value), mean(states, parts == Part.OBJECT.value)
        queries = [
            *both_ways(label, self.label_head(torch.cat([label, subject, object_, whole], -1))),
            *both_ways((subject + object_) / 2, self.sentence_head(torch.cat([subject, object_, whole], -1))),
            *(both_ways(end, self.type_head(end))[0] for end in (subject, object_)),
        ]
        return torch.stack(queries, 1)


def both_ways(base: Tensor, learned: Tensor) -> list[Tensor]:
    shift, forward, backward, bias = learned.split([WIDTH, DIRECTION, DIRECTION, 1], -1)
    meaning = SHARPNESS * functional.normalize(base + shift, dim=-1)
    return [torch.cat([meaning, way, torch.ones_like(bias), bias + FIRST_BIAS], -1) for way in (forward, backward)]


class Checker(nn.Module):
    """The log odds that a text supports a fact. It starts as a model of entailment."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        self.encoder = Encoder(weights, dropout=0.1)
        self.pool = Dense(weights, "pooler.dense")
        self.classify = Dense(weights, "classifier")

    def forward(self, ids: Tensor, parts: Tensor) -> Tensor:
        first = self.encoder(ids, parts, (parts == Part.PADDING.value)[:, None])[:, 0]
        contradicted, entailed, neutral = self.classify(functional.gelu(self.pool(first))).float().unbind(-1)
        return entailed - torch.stack([contradicted, neutral]).logsumexp(0)
