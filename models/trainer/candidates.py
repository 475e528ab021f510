"""The network's second half: messages pass to each candidate from the routes that reach it and from its relations."""

import torch
from inputs import CandidateInputs, Reading
from layers import as_inputs, masked_max, masked_mean, mlp, rows, sum_into, take
from matching import FORM, KINSHIPS, SCALE, WIDTH
from routes import STATE, SUMMARY
from torch import Tensor, nn
from torch.nn.functional import dropout

NODE_FLAGS = 8
NEIGHBOURS = 5


class CandidateJudge(nn.Module):
    """Tells apart nodes that the same routes reach, and requires a route from every topic. Gives a logit for each."""

    def __init__(self) -> None:
        super().__init__()
        self.slot = mlp(SUMMARY + 5, SUMMARY, SUMMARY)
        self.form = nn.Linear(WIDTH, FORM)
        self.word = mlp(STATE + 4 + KINSHIPS + NODE_FLAGS + FORM, STATE, STATE)
        self.judge = mlp(SUMMARY + 2 * STATE + NODE_FLAGS + 2, 2 * SUMMARY, 1)

    def forward(self, *tensors: Tensor) -> Tensor:
        inputs, split = as_inputs(tensors), len(Reading._fields)
        read, x = Reading(*inputs[:split]), CandidateInputs(*inputs[split:])
        reached = rows(read.scored_logits, x.reach_route).exp()
        brought = torch.cat([reached, reached * rows(read.scored_states, x.reach_route)], -1)
        mass, reading = sum_into(brought, x.reach_slot, x.slot_view).split([1, SUMMARY], -1)
        total = rows(read.read_odds, x.slot_view)
        floor = 1e-7
        own, rivals = (mass + floor).log(), (total + floor).log()
        belief = own - total.log1p()
        evidence = [own / 4, (own - rivals).clamp(min=-8) / 2, belief.exp(), own.sigmoid(), (mass == 0).float()]
        slots = self.slot(torch.cat([reading / (mass + floor), *evidence], -1))
        # The odds against add up over the topics, so the weakest one decides.
        against = (-own).exp()
        summed = sum_into(torch.cat([slots, against, torch.ones_like(own)], -1), x.slot_candidate, x.candidate_view)
        slots, against, topics = summed.split([SUMMARY, 1, 1], -1)
        weakest = -against.log()
        parts = [slots / topics, *self.likeness(x, read), x.candidate_flags, weakest / 4, topics.log()]
        adjustment: Tensor = self.judge(torch.cat(parts, -1))
        return (weakest + adjustment)[:, 0]

    def likeness(self, x: CandidateInputs, read: Reading) -> list[Tensor]:
        """How the candidate's label, kind and relations bear on the question's words."""
        labels = x.label_vectors.shape[1]
        view_labels = rows(x.label_vectors, read.read_question)
        cosines = (view_labels @ read.read_vectors.transpose(1, 2)).flatten(0, 1)
        near = take(cosines, x.candidate_texts + x.candidate_view[:, None] * labels)
        near = (near * (x.candidate_texts > 0)[..., None]).transpose(1, 2)
        own, as_subject, as_object = near.split([2, NEIGHBOURS, NEIGHBOURS], 2)
        mask = rows((read.read_vectors.abs().amax(2, keepdim=True) > 0).float(), x.candidate_view)
        kind = rows(x.label_vectors.flatten(0, 1), x.candidate_question * labels + x.candidate_texts[:, 1])
        # The kind's own vector lets "which country" tell a country from a city, and must not be learned by heart.
        traits = torch.cat([x.candidate_flags, dropout(self.form(kind) * SCALE, 0.3, self.training)], -1)
        by_word = [
            rows(read.read_states, x.candidate_view),
            own,
            as_subject.amax(2, keepdim=True),
            as_object.amax(2, keepdim=True),
            x.candidate_word_flags,
            traits[:, None] * mask,
        ]
        words = self.word(torch.cat(by_word, -1))
        return [masked_max(words, mask, 1), masked_mean(words, mask, 1)]
