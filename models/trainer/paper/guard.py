"""The paper's network, and the variants of it that are trained."""

from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch_geometric.data import Batch, Data
from torch_geometric.nn import GATConv, TransformerConv

from .vectors import WIDTH

# The paper's sizes are not available to us.
HIDDEN = 128
HEADS = 4
LAYERS = 2
MARK = 16
DROPOUT = 0.1


@dataclass(frozen=True)
class Variant:
    gat: bool = False
    topic_mark: bool = True
    answer_mark: bool = True
    question_node: bool = True


VARIANTS = {
    "graph-transformer": Variant(),
    "gat": Variant(gat=True),
    "no-topic-mark": Variant(topic_mark=False),
    "no-answer-mark": Variant(answer_mark=False),
    "no-question-node": Variant(question_node=False),
}


class Guard(nn.Module):
    def __init__(self, variant: Variant) -> None:
        super().__init__()
        self.variant = variant
        self.topic_mark = nn.Embedding(2, MARK)
        self.answer_mark = nn.Embedding(2, MARK)
        self.question_edge = nn.Parameter(torch.zeros(1, WIDTH))
        self.project = nn.Linear(WIDTH + 2 * MARK, HIDDEN)
        layer = GATConv if variant.gat else TransformerConv
        self.layers = nn.ModuleList(layer(HIDDEN, HIDDEN // HEADS, HEADS, edge_dim=WIDTH) for _ in range(LAYERS))
        self.norms = nn.ModuleList(nn.LayerNorm(HIDDEN) for _ in range(LAYERS))
        self.dropout = nn.Dropout(DROPOUT)
        self.head = nn.Sequential(nn.Linear(HIDDEN + WIDTH, HIDDEN), nn.ReLU(), self.dropout, nn.Linear(HIDDEN, 1))

    def forward(self, batch: Batch, table: Tensor) -> Tensor:
        """The logit of "hallucinated" for each proposed node."""
        # Unit vectors have such small entries that the marks would drown them.
        scale = WIDTH**0.5
        questions = batch.question * scale
        texts, predicates, edges = table[batch.label] * scale, table[batch.predicate] * scale, batch.edge_index
        if self.variant.question_node:
            to_topics = torch.stack([len(texts) + batch.batch[batch.topic_index], batch.topic_index])
            edges = torch.cat([edges, to_topics], 1)
            predicates = torch.cat([predicates, self.question_edge.expand(len(batch.topic_index), -1)])
            texts = torch.cat([texts, questions])

        is_topic, is_proposed = torch.zeros(2, len(texts), dtype=torch.long)
        is_topic[batch.topic_index] = int(self.variant.topic_mark)
        is_proposed[batch.proposed_index] = int(self.variant.answer_mark)
        states = self.project(torch.cat([texts, self.topic_mark(is_topic), self.answer_mark(is_proposed)], 1))
        for layer, norm in zip(self.layers, self.norms, strict=True):
            states = norm(states + self.dropout(layer(states, edges, predicates).relu()))
        proposed = batch.proposed_index
        return self.head(torch.cat([states[proposed], questions[batch.batch[proposed]]], 1)).squeeze(1)

    @torch.inference_mode()
    def risks(self, graphs: list[Data], table: Tensor) -> list[float]:
        """For the proposed nodes of all graphs, in order."""
        batches = (Batch.from_data_list(graphs[at : at + 32]) for at in range(0, len(graphs), 32))
        return [risk for batch in batches for risk in self(batch, table).sigmoid().tolist()]


def load_guard(folder: Path, name: str) -> Guard:
    model = Guard(VARIANTS[name])
    model.load_state_dict(torch.load(folder / f"{name}.pt"))
    return model.eval()
