"""Turns cases into the graphs that the network reads."""

from collections.abc import Iterator
from functools import cache

import torch
from torch_geometric.data import Data

from .recorded import Case
from .vectors import Vectors


@cache
def in_words(predicate: str) -> str:
    """Freebase and MetaQA join the words of a predicate with dots and underscores."""
    return predicate.replace(".", " ").replace("_", " ")


def labels_of(case: Case) -> Iterator[str]:
    for subject, predicate, object_ in case.triples:
        yield from (subject, in_words(predicate), object_)
    yield from case.topics + case.proposed


def graph_of(case: Case, vectors: Vectors) -> Data:
    """Labels are rows of the table of vectors. PyG renumbers each `*_index` when it joins graphs into a batch."""
    nodes: dict[str, int] = {}

    def numbered(labels: list[str]) -> torch.Tensor:
        return torch.tensor([nodes.setdefault(label, len(nodes)) for label in labels], dtype=torch.long)

    edges = torch.stack([numbered([triple[end] for triple in case.triples]) for end in (0, 2)])
    topics, proposed = numbered(case.topics), numbered(case.proposed)
    return Data(
        num_nodes=len(nodes),
        label=vectors.rows(nodes),
        # Messages go both ways, since an answer is as often a subject as an object.
        edge_index=torch.cat([edges, edges.flip(0)], 1),
        predicate=vectors.rows(in_words(predicate) for _, predicate, _ in case.triples).repeat(2),
        topic_index=topics,
        proposed_index=proposed,
    )


def prepared(cases: list[Case], vectors: Vectors) -> list[Data]:
    """Each graph with its question's vector, which is cached like a label's."""
    vectors.add(text for case in cases for text in (case.question, *labels_of(case)))
    graphs = [graph_of(case, vectors) for case in cases]
    for graph, case in zip(graphs, cases, strict=True):
        graph.question = vectors.table[vectors.rows([case.question])]
    return graphs
