"""Trains the verifier on the tensors in a folder. See models/README.md."""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

import torch
from data import Batch, Example, batches, collate, read_examples
from layers import rows, sum_into
from network import Verifier
from report import report
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

SEED = 1
BATCH = 48
LEARNING_RATE = 2.5e-3
WARM_UP = 150
# The learning rate falls to zero over this last share of the updates.
DECAY = 0.35
# These join only then. MetaQA, so that a model that never saw it needs only that part to be run again. The others,
# because they repeat the questions of other sets, which would be learned by heart.
LATE_SETS = {"metaqa", "metaqa-gpt35", "webqsp-pooled", "cwq-pooled", "freebase-tog"}
# Routes and random candidates are easy to come by. What an LLM really proposed is scarce, and counts for more.
PROPOSED_WEIGHT = 3


def loss_of(model: Verifier, batch: Batch) -> Tensor:
    routes, candidates = model(batch)
    x = batch.routes
    view = rows(x.step_view, torch.cat([x.route1_step, x.route2_step, x.route3_step])).long()
    right = batch.route_right
    per_route = [routes.exp() * right, routes.exp() * (1 - right), softplus(-routes) * right, right]
    for_right, for_wrong, doubt, count = sum_into(torch.stack(per_route, -1), view, x.view_kind).unbind(-1)
    # The routes compete with each other and with "none is right", whose logit is 0.
    listwise = (1 + for_right + for_wrong).log() - torch.where(count > 0, for_right, 1).log()
    # Where the right routes are known, each must also stand on its own: two names for one relation are both right.
    pointwise = (doubt / count.clamp(min=1) + for_wrong.log1p()) * batch.view_exact

    weights = 1 + (PROPOSED_WEIGHT - 1) * batch.candidate_proposed
    verdicts = binary_cross_entropy_with_logits(candidates, batch.candidate_right, weights, reduction="sum")
    return (listwise.sum() + 0.5 * pointwise.sum() + 0.4 * verdicts) / len(x.text_vectors)


def stream(examples: list[Example], seed: int) -> Iterator[Batch]:
    rng = random.Random(seed)
    torch.manual_seed(seed)
    return map(collate, chain.from_iterable(batches(examples, BATCH, rng) for _ in count()))


def fit(model: Verifier, optimizer: torch.optim.Optimizer, data: Iterator[Batch], rates: list[float]) -> None:
    model.train()
    started, recent = time.monotonic(), 0.0
    for update, (rate, batch) in enumerate(zip(rates, data, strict=False), 1):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * rate
        loss = loss_of(model, batch)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        recent += loss.item() / 1000
        if update % 1000 == 0:
            print(f"update {update} of {len(rates)}: loss {recent:.3f} at {time.monotonic() - started:.0f} s")
            recent = 0


def main(folder: Path, name: str, updates: int, without: list[str], hide: list[str], trunk: Path | None) -> None:
    torch.manual_seed(SEED)
    torch.set_flush_denormal(True)
    examples = list(read_examples(folder))
    train = [example for example in examples if example.split == "train" and example.set not in without]
    model = Verifier(tuple(hide))
    print(f"{len(train)} questions, {sum(weights.numel() for weights in model.parameters())} parameters")
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    late = round(updates * DECAY)
    if trunk and trunk.exists():
        for part, state in zip((model, optimizer), torch.load(trunk), strict=True):
            part.load_state_dict(state)
    else:
        early = stream([example for example in train if example.set not in LATE_SETS], SEED)
        fit(model, optimizer, early, [min(1, (update + 1) / WARM_UP) for update in range(updates - late)])
        if trunk:
            torch.save((model.state_dict(), optimizer.state_dict()), trunk)
    fit(model, optimizer, stream(train, SEED + 1), [1 - update / late for update in range(late)])
    torch.save(model.state_dict(), folder / f"{name}.pt")
    report(model.eval(), [example for example in examples if example.split == "dev"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--name", default="verifier", help="the weights go to FOLDER/NAME.pt")
    parser.add_argument("--updates", type=int, default=24_000)
    parser.add_argument("--without", nargs="*", default=[], help="sets to leave out")
    parser.add_argument("--hide", nargs="*", default=[], help="inputs to set to zero")
    parser.add_argument("--trunk", type=Path, help="a checkpoint before the decay: read if it exists, or else written")
    main(**vars(parser.parse_args()))
