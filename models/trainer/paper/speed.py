"""Times the paper's stack on a graph in memory: python -m paper.speed FOLDER GRAPH < runs.json.

A run is a list of calls, and the numbers of calls to judge at once. Prints the results of each run as JSON.
"""

import gzip
import json
import os
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import TypedDict

import torch

from .graphs import graph_of, labels_of
from .guard import load_guard
from .recorded import Case, Triple, data_path
from .vectors import Vectors

MAX_TRIPLES = 1000
MAX_OF_A_NODE = 100
WARM_UP_CALLS = 20


class Call(TypedDict):
    question: str
    topics: list[str]
    answers: list[str]
    hops: int


class Stack:
    def __init__(self, folder: Path, graph: Path) -> None:
        self.vectors = Vectors(folder)
        self.model = load_guard(folder, "graph-transformer")
        self.triples_of: dict[str, list[Triple]] = defaultdict(list)
        with gzip.open(graph, "rt", encoding="utf-8", newline="\n") as lines:
            for line in lines:
                subject, predicate, object_ = line.rstrip("\n").split("\t")
                for end in {subject, object_}:
                    self.triples_of[end].append((subject, predicate, object_))

    def retrieve(self, call: Call) -> Case:
        """Breadth first. An answer that the caps cut off is still judged, as a node with no edges."""
        triples: dict[Triple, None] = {}
        frontier, seen = call["topics"], set(call["topics"])
        for _ in range(call["hops"]):
            reached: list[str] = []
            for node in frontier:
                for triple in self.triples_of[node][: min(MAX_OF_A_NODE, MAX_TRIPLES - len(triples))]:
                    triples[triple] = None
                    if (other := triple[2] if triple[0] == node else triple[0]) not in seen:
                        seen.add(other)
                        reached.append(other)
            frontier = reached
        return Case(call["question"], list(triples), call["topics"], call["answers"])

    def judge(self, calls: list[Call]) -> list[float]:
        graphs = [graph_of(self.retrieve(call), self.vectors) for call in calls]
        for graph, question in zip(graphs, self.vectors.encode([call["question"] for call in calls]), strict=True):
            graph.question = question[None]
        return self.model.risks(graphs, self.vectors.table)

    def rate(self, calls: list[Call], at_once: int, threads: int) -> float:
        """Verdicts a second."""
        torch.set_num_threads(threads)
        for call in calls[:WARM_UP_CALLS]:
            self.judge([call])
        began = time.perf_counter()
        verdicts = sum(len(self.judge(calls[at : at + at_once])) for at in range(0, len(calls), at_once))
        return verdicts / (time.perf_counter() - began)


def measure(stack: Stack, calls: list[Call], batch_sizes: list[int]) -> dict[str, object]:
    cases = [stack.retrieve(call) for call in calls]
    stack.vectors.add(label for case in cases for label in labels_of(case))
    thread_counts = range(1, min(2, len(os.sched_getaffinity(0))) + 1)
    best = [max((stack.rate(calls, size, threads), threads) for threads in thread_counts) for size in batch_sizes]
    reached = [any(answer in triple for triple in case.triples) for case in cases for answer in case.proposed]
    return {
        "best": [{"rate": rate, "threads": threads} for rate, threads in best],
        "meanTriples": sum(len(case.triples) for case in cases) / len(cases),
        "reached": sum(reached) / len(reached),
    }


if __name__ == "__main__":
    peer = Stack(Path(sys.argv[1]), data_path(sys.argv[2]))
    print(json.dumps([measure(peer, run["calls"], run["batchSizes"]) for run in json.load(sys.stdin)]))
