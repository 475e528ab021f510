"""The verifier: messages pass from each topic along its routes, then from routes and neighbours to the candidates."""

import torch
from inputs import Inputs
from layers import MASKED, masked_max, masked_mean, mlp, rows, sum_into
from matching import FORM, LIKENESSES, MATCH, Matched, Matcher
from question import SIZE, TRANSITIONS
from torch import Tensor, nn

STATE = 32
SUMMARY = 64
NODE_FLAGS = 7
MAX_LOGIT = 15


class RouteScorer(nn.Module):
    """A route has a state for each word of the question, which says how far its steps account for that word."""

    def __init__(self) -> None:
        super().__init__()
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

    def forward(self, x: Inputs, matched: Matched) -> tuple[Tensor, Tensor, Tensor]:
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
        return (self.score(reading.relu()) / MAX_LOGIT).tanh() * MAX_LOGIT, reading, torch.cat(views)


class CandidateJudge(nn.Module):
    """Tells apart nodes that the same routes reach, and requires a route from every topic."""

    def __init__(self) -> None:
        super().__init__()
        self.slot = mlp(SUMMARY + 5, SUMMARY, SUMMARY)
        self.word_state = nn.Linear(SIZE, STATE)
        self.word = mlp(STATE + 2 * LIKENESSES + NODE_FLAGS, STATE, STATE)
        self.edge = mlp(MATCH + NODE_FLAGS, STATE, STATE + 1)
        self.judge = mlp(SUMMARY + 3 * STATE + NODE_FLAGS + FORM + 2, 2 * SUMMARY, 1)

    def forward(self, x: Inputs, matched: Matched, logits: Tensor, readings: Tensor, route_view: Tensor) -> Tensor:
        odds = logits.exp()
        reached = rows(odds, x.reach_route)
        brought = torch.cat([reached, reached * rows(readings, x.reach_route)], -1)
        mass, reading = sum_into(brought, x.reach_slot, x.slot_view).split([1, SUMMARY], -1)
        total = rows(sum_into(odds, route_view, x.view_kind), x.slot_view)
        floor = 1e-7
        own, rivals = (mass + floor).log(), (total + floor).log()
        belief = own - total.log1p()
        evidence = torch.cat(
            [own / 4, (own - rivals).clamp(min=-8) / 2, belief.exp(), own.sigmoid(), (mass == 0).float()], -1
        )
        slots = self.slot(torch.cat([reading / (mass + floor), evidence], -1))
        # The odds against add up over the topics, so the weakest one decides.
        against = (-own).exp()
        summed = sum_into(torch.cat([slots, against, torch.ones_like(own)], -1), x.slot_candidate, x.candidate_view)
        slots, against, topics = summed.split([SUMMARY, 1, 1], -1)
        weakest = -against.log()

        texts = x.text_vectors.shape[1]
        mask = rows(matched.question.mask, x.candidate_view)[..., None]
        by_word = [
            rows(self.word_state(matched.question.states), x.candidate_view),
            rows(matched.likeness, x.candidate_view * texts + x.candidate_label),
            rows(matched.likeness, x.candidate_view * texts + x.candidate_kind),
            x.candidate_flags[:, None] * mask,
        ]
        words = self.word(torch.cat(by_word, -1))
        kind = rows(matched.forms, rows(x.view_question, x.candidate_view) * texts + x.candidate_kind)

        steps = masked_max(matched.matches, rows(matched.question.mask, x.step_view)[..., None], 1)
        message, gate = self.edge(torch.cat([rows(steps, x.edge_step), x.edge_flags], -1)).split([STATE, 1], -1)
        weight = (gate.tanh() * 4).exp()
        heard, weights = sum_into(torch.cat([message * weight, weight], -1), x.edge_candidate, x.candidate_view).split(
            [STATE, 1], -1
        )

        parts = [slots / topics, masked_max(words, mask, 1), masked_mean(words, mask, 1), heard / (weights + 1)]
        adjustment: Tensor = self.judge(torch.cat([*parts, x.candidate_flags, kind, weakest / 4, topics.log()], -1))
        return weakest + adjustment


class Verifier(nn.Module):
    """Gives a logit for each route and for each candidate. Above zero, it is more likely right than wrong."""

    def __init__(self) -> None:
        super().__init__()
        self.matcher = Matcher()
        self.routes = RouteScorer()
        self.candidates = CandidateJudge()

    def forward(self, *tensors: Tensor) -> tuple[Tensor, Tensor]:
        x = Inputs(*(tensor if tensor.is_floating_point() else tensor.long() for tensor in tensors))
        matched = self.matcher(x)
        logits, readings, route_view = self.routes(x, matched)
        return logits[:, 0], self.candidates(x, matched, logits, readings, route_view)[:, 0]
