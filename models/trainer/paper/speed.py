"""Times the paper's stack: python -m paper.speed FOLDER GRAPH < runs.json.

A run is a list of calls, and the number to judge at once. With an empty GRAPH, each call brings its own triples.
Prints the result of each run as JSON.
"""

import gzip
import json
import os
import resource
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import NotRequired, TypedDict

import torch

from .graphs import graph_of, labels_of
from .guard import VARIANTS, Guard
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
    triples: NotRequired[list[Triple]]


class Stack:
    def __init__(self, folder: Path, graph: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.vectors = Vectors(folder)
        # Weights do not change its speed.
        self.model = Guard(VARIANTS["graph-transformer"]).eval()
        self.triples_of: dict[str, list[Triple]] = defaultdict(list)
        if not graph:
            return
        with gzip.open(data_path(graph), "rt", encoding="utf-8", newline="\n") as lines:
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
        return Case(call["question"], call.get("triples", list(triples)), call["topics"], call["answers"])

    def judge(self, calls: list[Call]) -> list[float]:
        cases = [self.retrieve(call) for call in calls]
        if not self.triples_of:
            self.vectors.hold_only(label for case in cases for label in labels_of(case))
        graphs = [graph_of(case, self.vectors) for case in cases]
        for graph, question in zip(graphs, self.vectors.encode([call["question"] for call in calls]), strict=True):
            graph.question = question[None]
        return self.model.risks(graphs, self.vectors.table)

    def rate(self, calls: list[Call], at_once: int, threads: int) -> tuple[float, int, list[float]]:
        """Verdicts a second, the threads, and the milliseconds of each batch."""
        torch.set_num_threads(threads)
        for call in calls[:WARM_UP_CALLS]:
            self.judge([call])
        verdicts, times = 0, []
        for at in range(0, len(calls), at_once):
            began = time.perf_counter()
            verdicts += len(self.judge(calls[at : at + at_once]))
            times.append(1000 * (time.perf_counter() - began))
        return 1000 * verdicts / sum(times), threads, times


def measure(stack: Stack, calls: list[Call], at_once: int) -> dict[str, object]:
    """With the fastest batch size and number of threads."""
    cases = [stack.retrieve(call) for call in calls]
    if stack.triples_of:
        stack.vectors.add(label for case in cases for label in labels_of(case))
    thread_counts = range(1, min(2, len(os.sched_getaffinity(0))) + 1)
    rate, threads, times = max(stack.rate(calls, size, count) for size in {1, at_once} for count in thread_counts)
    return {
        "rate": rate,
        "threads": threads,
        "times": times,
        "meanTriples": sum(len(case.triples) for case in cases) / len(cases),
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
    }


if __name__ == "__main__":
    peer = Stack(Path(sys.argv[1]), sys.argv[2])
    print(json.dumps([measure(peer, run["calls"], run["atOnce"]) for run in json.load(sys.stdin)]))
