"""The baseline that learns nothing: how far the question is from the predicate that leads to the answer."""

import torch
from torch import Tensor
from torch_geometric.data import Data

COSINE = "predicate-cosine"
MAX_HOPS = 4


def cosine_risks(graphs: list[Data], table: Tensor) -> list[float]:
    return [risk for graph in graphs for risk in risks_of(graph, table)]


def risks_of(graph: Data, table: Tensor) -> list[float]:
    """By the nearest predicate that ends a shortest path from a topic. With no such path, by any of the node's."""
    source, target = graph.edge_index
    hops = torch.full((graph.num_nodes,), MAX_HOPS + 1)
    hops[graph.topic_index] = 0
    for _ in range(MAX_HOPS):
        hops = hops.scatter_reduce(0, target, hops[source] + 1, "amin")
    cosines = table[graph.predicate] @ graph.question[0]
    risks = []
    for node in graph.proposed_index:
        arriving = target == node
        last = arriving & (hops[source] < hops[node])
        risks.append((1 - cosines[last if last.any() else arriving].max().item()) / 2)
    return risks
