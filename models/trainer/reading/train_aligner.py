"""python -m reading.train_aligner WORK [STEPS]"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from .encoder import WIDTH
from .fitting import DEVICE, Row, Texts, fit, read_rows
from .networks import Aligner
from .ship import ship, ship_ranking, ship_term_head

BATCH = 48
RIVALS = {"predicate": 1100, "type": 700}
RATE = 1e-4
IMPOSSIBLE = -1e4


class Terms:
    """Every predicate and type, each in several wordings, from all that an ontology says of it to its label alone."""

    def __init__(self, work: Path) -> None:
        self.rows = read_rows(work / "terms.jsonl")
        self.wordings = torch.tensor([row["wordings"] for row in self.rows], device=DEVICE)
        self.vectors = torch.from_numpy(np.fromfile(work / "term-texts.f32", np.float32)).view(-1, WIDTH).to(DEVICE)

    def of_kind(self, kind: str) -> list[int]:
        return [at for at, row in enumerate(self.rows) if row["kind"] == kind]

    def encode(self, model: Aligner, terms: list[int]) -> Tensor:
        """In training, a wording at random. Otherwise the first, which is the server's."""
        wordings = torch.randint(self.wordings.shape[1] if model.training else 1, (len(terms),), device=DEVICE)
        return model.term_head(self.vectors[self.wordings[terms, wordings]]).float()


def odds_loss(odds: Tensor, right: Tensor, wrong: Tensor) -> Tensor:
    """Some right term should outscore both the wrong ones and zero, which stands for "none fits"."""
    rivals = functional.pad(odds.masked_fill(~wrong, IMPOSSIBLE), (0, 1))
    best = functional.pad(odds.masked_fill(~right, IMPOSSIBLE), (0, 1), value=IMPOSSIBLE).logsumexp(-1)
    against = rivals.logsumexp(-1)
    ranked = functional.softplus(against - best) + 0.25 * (functional.softplus(-best) + against)
    return torch.where(right.any(-1), ranked, against)


def marks(lists: list[list[int]], columns: dict[int, int], width: int) -> Tensor:
    cells = [row * width + columns[key] for row, keys in enumerate(lists) for key in keys if key in columns]
    table = torch.zeros(len(lists) * width, dtype=torch.bool, device=DEVICE)
    table[torch.tensor(cells, dtype=torch.long, device=DEVICE)] = True
    return table.view(-1, width)


def predicate_loss(queries: Tensor, rows: list[Row], chosen: list[int], vectors: Tensor, terms: Terms) -> Tensor:
    """A right reading is `2 * term`, plus 1 if it runs backward. A fact's rivals are the predicates of its ontology."""
    columns = {2 * term + way: way * len(chosen) + at for at, term in enumerate(chosen) for way in (0, 1)}
    right = marks([row["readings"] for row in rows], columns, len(columns))
    homes = torch.tensor([terms.rows[term]["ontologies"] for term in chosen] * 2, device=DEVICE)
    asked = torch.tensor([row["ontology"] for row in rows], device=DEVICE)
    wrong = (homes[None] == asked[:, None, None]).any(-1) & ~right
    odds = (queries[:, :4] @ vectors.T).reshape(len(rows), 2, -1)
    by_label, by_sentence = (torch.tensor([row[key] for row in rows], device=DEVICE) for key in ("label", "sentence"))
    return (odds_loss(odds[:, 0], right, wrong) * by_label + odds_loss(odds[:, 1], right, wrong) * by_sentence).mean()


def type_loss(queries: Tensor, ends: list[Row], chosen: list[int], vectors: Tensor) -> Tensor:
    """All of a thing's types should score above zero, and some type that its predicate asks for."""
    columns = {term: at for at, term in enumerate(chosen)}
    right, asked, unknown = (
        marks([end[key] for end in ends], columns, len(chosen)) for key in ("types", "asked", "unknown")
    )
    odds = queries[:, 4:].flatten(0, 1) @ vectors.T
    missed = functional.pad((-odds).masked_fill(~right, IMPOSSIBLE), (0, 1)).logsumexp(-1)
    claimed = functional.pad(odds.masked_fill(right | asked | unknown, IMPOSSIBLE), (0, 1)).logsumexp(-1)
    lacking = functional.softplus(-odds.masked_fill(~asked, IMPOSSIBLE).amax(-1)) * asked.any(-1)
    return ((missed + claimed + lacking / 2) * right.any(-1)).mean()


def main(work: Path, steps: int = 2200) -> None:
    random.seed(1)
    torch.manual_seed(1)
    model = Aligner(load_file(work / "aligner-base.safetensors")).to(DEVICE)
    terms, kinds = Terms(work), read_rows(work / "kinds.jsonl")
    train, dev = (read_rows(work / f"facts-{split}.jsonl") for split in ("train", "dev"))
    texts, dev_texts = Texts(train), Texts(dev)
    pools = {kind: [term for term in terms.of_kind(kind) if not terms.rows[term]["held"]] for kind in RIVALS}
    batches = texts.batches(BATCH)

    def loss() -> Tensor:
        batch = next(batches)
        rows = [train[at] for at in batch]
        ends = [kinds[kind] for row in rows for kind in row["kinds"]]
        needed = {
            "predicate": {reading // 2 for row in rows for reading in row["readings"]}
            | {term for row in rows for term in row["siblings"]},
            "type": {term for end in ends for term in end["types"] + end["asked"]},
        }
        predicates, types = (list(needed[kind] | set(random.sample(pools[kind], RIVALS[kind]))) for kind in RIVALS)
        queries = model(*texts[batch]).float()
        vectors = [terms.encode(model, chosen) for chosen in (predicates, types)]
        with torch.autocast(DEVICE, enabled=False):
            of_types = type_loss(queries, ends, types, vectors[1])
            return predicate_loss(queries, rows, predicates, vectors[0], terms) + 0.4 * of_types

    def report() -> str:
        """The share of dev facts whose best reading, by label and by sentence, is right."""
        predicates = terms.of_kind("predicate")
        odds = model(*dev_texts[list(range(len(dev)))])[:, :4] @ terms.encode(model, predicates).T
        homes = torch.tensor([terms.rows[term]["ontologies"] for term in predicates], device=DEVICE)
        hits = defaultdict(list)
        for row, scores in zip(dev, odds, strict=True):
            own = scores.masked_fill(~(homes == row["ontology"]).any(-1), IMPOSSIBLE).view(2, -1)
            best = [2 * predicates[at % len(predicates)] + at // len(predicates) for at in own.argmax(-1).tolist()]
            hits[row["set"]].append([reading in row["readings"] for reading in best])
        shares = {name: 100 * torch.tensor(some).float().mean(0) for name, some in sorted(hits.items())}
        return ", ".join(f"{name} {label:.0f}/{sentence:.0f}" for name, (label, sentence) in shares.items())

    fit(model, loss, report, steps, RATE)
    ship(model, texts[[0]], "queries", work / "aligner.onnx")
    ship_term_head(model.term_head, work / "terms.onnx")
    ship_ranking(work / "ranking.onnx")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
