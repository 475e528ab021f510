"""Prints each baseline's threshold and risks as JSON: python -m paper.score FOLDER SPLIT.

Risks are listed by set and row id, one for each distinct answer of the row's first proposal that names a node.
"""

import json
import sys
from itertools import islice
from pathlib import Path

from .cosine import COSINE, cosine_risks
from .graphs import prepared
from .guard import load_guard
from .recorded import SETS, read_rows
from .vectors import Vectors


def main(folder: Path, split: str) -> None:
    vectors = Vectors(folder)
    rows = read_rows(split)
    graphs = prepared([row.case for row in rows], vectors)
    scores = {}
    for name, threshold in json.loads((folder / "thresholds.json").read_text()).items():
        risks_of = cosine_risks if name == COSINE else load_guard(folder, name).risks
        risks = iter(risks_of(graphs, vectors.table))
        by_set: dict[str, dict[str, list[float]]] = {source: {} for source in SETS}
        for row in rows:
            by_set[row.source][row.id] = list(islice(risks, len(row.wrong)))
        scores[name] = {"threshold": threshold, "risks": by_set}
    print(json.dumps(scores))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
