"""Trains the verifier: train.py FOLDER. The weights go to FOLDER/verifier.pt after each epoch."""

import random
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from data import Batch, Example, batches, collate, read_examples
from layers import rows, sum_into
from network import Verifier
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

SEED = 1
EPOCHS = 5
BATCH = 48
LEARNING_RATE = 3e-3
# Routes and random candidates are easy to come by. What an LLM really proposed is scarce, and counts for more.
PROPOSED_WEIGHT = 3


def loss_of(model: Verifier, batch: Batch) -> Tensor:
    routes, candidates = model(*batch.inputs)
    x = batch.inputs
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


@torch.no_grad()
def report(model: Verifier, examples: list[Example]) -> None:
    by_set = defaultdict(list)
    for example in examples:
        by_set[example.set].append(example)
    for name, members in by_set.items():
        collated = [collate(group) for group in batches(members, BATCH, random.Random(0))]
        logits = np.concatenate([model(*batch.inputs)[1] for batch in collated])
        right = np.concatenate([batch.candidate_right for batch in collated]) > 0
        proposed = np.concatenate([batch.candidate_proposed for batch in collated]) > 0
        logits, right = (logits[proposed], right[proposed]) if proposed.any() else (logits, right)
        precision, recall = right[logits > 0].mean(), (logits[right] > 0).mean()
        auroc = roc_auc_score(right, logits)
        print(f"  {name:26} AUROC {auroc:.3f}  accepted right {precision:.3f}  right accepted {recall:.3f}")


def main(folder: Path) -> None:
    torch.manual_seed(SEED)
    torch.set_flush_denormal(True)
    rng = random.Random(SEED)
    examples = list(read_examples(folder))
    train, dev = ([example for example in examples if example.split == split] for split in ("train", "dev"))
    model = Verifier()
    print(f"{len(train)} questions, {sum(weights.numel() for weights in model.parameters())} parameters")
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    steps = EPOCHS * len(batches(train, BATCH, rng))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    started = time.monotonic()
    for epoch in range(1, EPOCHS + 1):
        model.train()
        losses = []
        for group in batches(train, BATCH, rng):
            loss = loss_of(model, collate(group))
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        print(f"epoch {epoch}: loss {np.mean(losses):.3f} at {time.monotonic() - started:.0f} s. On dev:")
        report(model.eval(), dev)
        torch.save(model.state_dict(), folder / "verifier.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
