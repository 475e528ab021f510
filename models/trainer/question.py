"""Reads the grammar of a question: what part each word plays, and which word a walk goes to next."""

from typing import NamedTuple

import torch
from layers import MASKED, mlp, rows
from torch import Tensor, nn

SIZE = 96
HEADS = 4
REACH = 8
TRANSITIONS = 4


class Question(NamedTuple):
    states: Tensor  # [view, word, SIZE]
    mask: Tensor  # [view, word]
    focus: Tensor  # [view, word]: where a walk starts
    transitions: Tensor  # [view, word, word * TRANSITIONS]


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(SIZE) for _ in range(2))
        self.attend = nn.Linear(SIZE, 3 * SIZE)
        self.distance = nn.Embedding(2 * REACH + 1, HEADS)
        self.merge = nn.Linear(SIZE, SIZE)
        self.local = mlp(3 * SIZE, 160, SIZE)

    def forward(self, states: Tensor, mask: Tensor, distances: Tensor) -> Tensor:
        normed = self.norms[0](states) * mask[..., None]
        edge = torch.zeros_like(normed[:, :1])
        before, after = torch.cat([edge, normed], 1)[:, :-1], torch.cat([normed, edge], 1)[:, 1:]
        states = states + self.local(torch.cat([before, normed, after], -1))

        query, key, value = self.attend(self.norms[1](states)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        scores = query @ key.transpose(-1, -2) / (SIZE / HEADS) ** 0.5 + self.distance(distances).permute(2, 0, 1)
        weights = (scores + MASKED * (1 - mask[:, None, None])).softmax(-1)
        attended: Tensor = self.merge((weights @ value).transpose(1, 2).flatten(2))
        return states + attended


class QuestionReader(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.features = nn.Linear(features, SIZE)
        self.place = nn.Embedding(2 * REACH + 1, SIZE)
        nn.init.normal_(self.place.weight, std=0.2)
        self.blocks = nn.ModuleList(Block() for _ in range(3))
        self.norm = nn.LayerNorm(SIZE)
        self.transition = nn.Linear(SIZE, 2 * TRANSITIONS * 16)
        self.transition_distance = nn.Embedding(2 * REACH + 1, TRANSITIONS)

    def forward(self, meanings: Tensor, features: Tensor, mask: Tensor, is_focus: Tensor) -> Question:
        positions = torch.arange(mask.shape[1])
        distances = (positions[None] - positions[:, None]).clamp(-REACH, REACH) + REACH
        # Where the question does not spell the topic's name, a walk may start at any word.
        focus = (is_focus * 20 + MASKED * (1 - mask)).softmax(-1)
        states = meanings + self.features(features) + self.place(rows(distances, is_focus.argmax(-1)))
        for block in self.blocks:
            states = block(states, mask, distances)
        states = self.norm(states)

        source, target = self.transition(states).unflatten(-1, (2, TRANSITIONS, -1)).permute(2, 0, 3, 1, 4)
        transitions = (source @ target.transpose(-1, -2) / 4).permute(0, 2, 3, 1) + self.transition_distance(distances)
        return Question(states, mask, focus, transitions.flatten(2))
