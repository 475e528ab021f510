"""The network's first half: messages pass from each topic along its routes."""

import torch
from inputs import Reading, RouteInputs
from layers import MASKED, as_inputs, masked_mean, mlp, rows, sum_into
from matching import MATCH, Matcher
from question import SIZE, TRANSITIONS
from torch import Tensor, nn

STATE = 32
SUMMARY = 64
MAX_LOGIT = 15


class RouteScorer(nn.Module):
    """A route has a state for each word of the question, which says how far its steps account for that word."""

    def __init__(self) -> None:
        super().__init__()
        self.matcher = Matcher()
        self.hand_over = nn.Linear(SIZE, STATE)
        self.start = nn.Linear(SIZE, STATE)
        self.begin = nn.Linear(SIZE, SUMMARY)
        self.carry = nn.Linear(STATE, MATCH)
        self.arrive = nn.Linear(TRANSITIONS, MATCH, bias=False)
        self.guide = nn.Linear(SUMMARY + 8, MATCH, bias=False)
        self.update = nn.Linear(MATCH, STATE + 1)
        self.summarise = mlp(SUMMARY + MATCH + 8 + 1, SUMMARY, SUMMARY)
        self.judge_word = nn.Linear(STATE, STATE)
        self.read = mlp(SUMMARY + 2 * STATE, 2 * SUMMARY, SUMMARY)
        self.score = nn.Linear(SUMMARY, 1)

    def forward(self, *tensors: Tensor) -> Reading:
        x = RouteInputs(*as_inputs(tensors))
        matched = self.matcher(x)
        question = matched.question
        state, at = self.start(question.states), question.focus
        summary = self.begin(masked_mean(question.states, question.mask[..., None], 1))
        readings: list[Tensor] = []
        views: list[Tensor] = []
        for parent, step, flags in (
            (x.route1_parent, x.route1_step, x.route1_flags),
            (x.route2_parent, x.route2_step, x.route2_flags),
            (x.route3_parent, x.route3_step, x.route3_flags),
        ):
            from_view = views[-1] if views else torch.arange(x.view_kind.shape[0])
            arrival = (at[..., None] * rows(question.transitions, from_view)).sum(1).unflatten(-1, (-1, TRANSITIONS))
            carried = self.carry(state) + self.arrive(arrival)
            view = rows(x.step_view, step)
            mask, summary = rows(question.mask, view), rows(summary, parent)
            guide = self.guide(torch.cat([summary, flags], -1))[:, None]
            message = (rows(carried, parent) + rows(matched.matches, step) + guide).relu()
            change, gate = self.update(message).split([STATE, 1], -1)
            gate = gate[..., 0] + MASKED * (1 - mask)
            state, at = rows(state, parent) + change, gate.softmax(-1)
            heard = [summary, (at[..., None] * message).sum(1), flags, (at * gate * mask).sum(1, keepdim=True) / 4]
            summary = summary + self.summarise(torch.cat(heard, -1))
            words = self.judge_word(state).relu() * mask[..., None]
            readings.append(self.read(torch.cat([summary, words.sum(1) / 4, words.amax(1)], -1)))
            views.append(view)
        reading = torch.cat(readings)
        logits = (self.score(reading.relu()).float() / MAX_LOGIT).tanh() * MAX_LOGIT
        odds = sum_into(logits.exp(), torch.cat(views), x.view_kind)
        return Reading(logits, reading, x.view_question.int(), odds, self.hand_over(question.states), matched.vectors)
