"""The six sets of recorded LLM answers, read as bench/verdicts.ts reads them."""

import gzip
import json
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

SETS = ["webqsp-gnnrag", "webqsp-pog", "cwq-pog", "grailqa-pog", "wikidata-tog", "metaqa-gpt35"]

Triple = tuple[str, str, str]


@dataclass
class Case:
    """All that a model may see. Topics and proposals are labels of nodes."""

    question: str
    triples: list[Triple]
    topics: list[str]
    proposed: list[str]


@dataclass
class Row:
    source: str
    id: str
    case: Case
    wrong: list[bool]


def data_path(path: str) -> Path:
    if not os.environ.get("VOUCHGRAPH_DATASETS"):
        raise SystemExit("Set VOUCHGRAPH_DATASETS to the folder that holds kbqa/ and build/.")
    return Path(os.environ["VOUCHGRAPH_DATASETS"], path)


def comparable(label: str) -> str:
    return re.sub(r"\s+", " ", unicodedata.normalize("NFKC", label).lower()).strip(" \"'.")


def nodes_named(names: list[str], triples: list[Triple]) -> list[str]:
    """The node of each distinct name that has one. An exact match goes first: MetaQA has tags named like people."""
    labels = dict.fromkeys(label for subject, _, object_ in triples for label in (subject, object_))
    loose = {comparable(label): label for label in labels}
    found: dict[str, str] = {}
    for name in names:
        if (key := comparable(name)) in loose:
            found.setdefault(key, name if name in labels else loose[key])
    return list(found.values())


def read_rows(split: str) -> list[Row]:
    """The rows whose first proposal names a node."""
    rows = []
    for source in SETS:
        with gzip.open(data_path(f"kbqa/{source}/{split}.jsonl.gz")) as lines:
            for record in map(json.loads, lines):
                # The recorded order gives away the walk that the LLM took.
                triples = sorted({(subject, predicate, object_) for subject, predicate, object_ in record["triples"]})
                if proposed := nodes_named(record["proposals"][0]["answers"], triples):
                    gold = {comparable(answer) for answer in record["answers"] + record.get("aliases", [])}
                    case = Case(record["question"], triples, nodes_named(record["topics"], triples), proposed)
                    rows.append(Row(source, record["id"], case, [comparable(node) not in gold for node in proposed]))
    return rows
