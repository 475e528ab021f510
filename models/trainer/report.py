"""Scores a model on the dev questions. The benchmarks, which go through the server, give the figures that count."""

import random
from collections import defaultdict

import numpy as np
import torch
from data import Array, Example, batches, collate
from network import Verifier
from sklearn.metrics import roc_auc_score

RECORDED = ("webqsp-gnnrag", "webqsp-pog", "cwq-pog", "grailqa-pog", "wikidata-tog", "metaqa-gpt35")
# Well under a half, because a wrong answer that is accepted is worse than a refusal.
THRESHOLD = 0.2

Judged = tuple[Array, Array]  # a question's candidates: their risks, and which are right


@torch.no_grad()
def judge(model: Verifier, examples: list[Example], only_proposed: bool) -> list[Judged]:
    questions = []
    for batch in map(collate, batches(examples, 32, random.Random(0))):
        risks, right = (-model(batch)[1]).sigmoid().numpy(), batch.candidate_right.numpy() > 0
        for question in range(len(batch.routes.text_traits)):
            own = (batch.candidates.candidate_question == question) & (batch.candidate_proposed >= only_proposed)
            questions.append((risks[own.numpy()], right[own.numpy()]))
    return questions


def report(model: Verifier, examples: list[Example]) -> None:
    by_set = defaultdict(list)
    for example in examples:
        by_set[example.set].append(example)
    recorded = []
    for name, members in by_set.items():
        questions = judge(model, members, name in RECORDED)
        risks, right = (np.concatenate(column) for column in zip(*questions, strict=True))
        auroc, flagged = roc_auc_score(~right, risks), risks > THRESHOLD
        line = f"  {name:26} AUROC {auroc:.3f}  accepted right {right[~flagged].mean():.3f}"
        if name in RECORDED:
            recorded.append((auroc, 2 * (flagged & ~right).sum() / (flagged.sum() + (~right).sum())))
        else:
            answerable = [(risk, gold) for risk, gold in questions if gold.any()]
            first = np.mean([gold[risk.argmin()] for risk, gold in answerable])
            exact = np.mean([((risk <= THRESHOLD) == gold).all() for risk, gold in answerable])
            line += f"  first right {first:.3f}  exact {exact:.3f}"
        if name == "held-out":
            line += f"  refused {np.mean([risk.min() > THRESHOLD for risk, gold in questions if not gold.any()]):.3f}"
        print(line)
    print("  recorded sets: mean AUROC {:.3f}, mean F1 {:.3f}".format(*np.mean(recorded, 0)))
