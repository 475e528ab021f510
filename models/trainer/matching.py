"""Compares each step with each word of the question. Likenesses carry the meaning, so they work on a new schema."""

from typing import NamedTuple

import torch
from inputs import RouteInputs
from layers import masked_max, masked_mean, mlp, rows, sum_into, take
from question import SIZE, Question, QuestionReader
from torch import Tensor, nn
from torch.nn.functional import dropout, normalize

WIDTH = 384
TRAITS = 12
RANK = 96
FORM = 24
MATCH = 64
KINSHIPS = 8
LIKENESSES = 3 + KINSHIPS
ORIENTATIONS = 12
BLINDED = 0.25
# The encoder's vectors have unit length, which leaves their elements too small to learn from quickly.
SCALE = 10


class Matched(NamedTuple):
    question: Question
    matches: Tensor  # [step, word, MATCH]
    vectors: Tensor  # [view, word, 384]: each word alone and in context, and zero for padding


class Matcher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.meaning = nn.Linear(WIDTH, SIZE)
        self.context = nn.Linear(WIDTH, SIZE, bias=False)
        self.form = nn.Linear(WIDTH, FORM)
        self.asked = nn.Linear(WIDTH, RANK, bias=False)
        self.stated = nn.Linear(WIDTH, RANK, bias=False)
        # Both start alike, so that a word resembles itself from the first update.
        self.stated.weight.data.copy_(self.asked.weight.data)
        self.reader = QuestionReader(TRAITS + 3 + 1)
        self.from_word = nn.Linear(SIZE, MATCH)
        self.from_step = mlp(3 * (FORM + TRAITS) + 8 + 1 + 4 * LIKENESSES, MATCH, MATCH)
        self.from_pair = nn.Linear(5 * LIKENESSES + ORIENTATIONS, MATCH)
        self.word_voice = nn.Linear(SIZE, ORIENTATIONS)
        self.step_voice = mlp(3 * (FORM + TRAITS), MATCH, ORIENTATIONS)
        self.mix = nn.Sequential(nn.ReLU(), mlp(MATCH, MATCH, MATCH))

    def forward(self, x: RouteInputs) -> Matched:
        texts = x.text_vectors.shape[1]
        vectors, traits = x.text_vectors.flatten(0, 1), x.text_traits.flatten(0, 1)
        # In training, some questions lose what was learned about their content words. The plain
        # likenesses must then do the work, as they will on a user's graph.
        known = (
            (torch.rand(x.text_vectors.shape[0]) > BLINDED).float()
            if self.training
            else torch.ones_like(x.text_traits[:, 0, 0])
        )
        seen = torch.maximum(known[:, None], x.text_traits[..., 0]).flatten()[:, None]
        view_known = rows(known, x.view_question)[:, None, None]
        forms = self.form(vectors) * SCALE * seen

        word_rows = x.word_texts + x.view_question[:, None] * texts
        words = vectors[word_rows]
        mask = (x.word_texts > 0).float()
        view_texts = rows(x.text_vectors, x.view_question)
        stated = rows(normalize(self.stated(x.text_vectors), dim=-1), x.view_question)
        learned = stated @ normalize(self.asked(words), dim=-1).transpose(1, 2) * view_known
        plain = [view_texts @ side.transpose(1, 2) for side in (words, x.word_context)]
        cosines = torch.stack([*plain, learned], -1).flatten(0, 1)
        pairs = (x.kin_view * texts + x.kin_text) * mask.shape[1] + x.kin_word
        kinship = sum_into(x.kin_flags, pairs, cosines.flatten(0, 1)).unflatten(0, (cosines.shape[0], -1))
        likeness = torch.cat([cosines, kinship], -1) * 2

        topic_kind = rows(likeness, x.view_kind + torch.arange(x.view_kind.shape[0]) * texts)[..., :1]
        meanings = (
            self.meaning(words) * seen[word_rows]
            + self.context(dropout(x.word_context, 0.2, self.training)) * view_known
        )
        features = torch.cat([traits[word_rows], x.word_flags, topic_kind], -1)
        question = self.reader(meanings * SCALE, features, mask, x.word_flags[..., 0])

        step_question = rows(x.view_question, x.step_view)
        step_rows = x.step_words + step_question[:, None] * texts
        position = torch.arange(x.step_words.shape[1])[None]
        own = (position < x.step_own[:, None]).float()
        last = (position == x.step_own[:, None] - 1).float()
        step_traits = traits[step_rows]
        content = (x.step_words > 0).float() * (1 - step_traits[..., 0])
        own_content, context_content = (own * content)[..., None], ((1 - own) * content)[..., None]

        base = x.step_view * texts
        by_word = take(likeness, x.step_words + base[:, None])
        by_kind = take(likeness, x.step_kinds + base[:, None])
        pair = [
            masked_max(by_word, own_content[..., None], 1),
            masked_max(by_word, context_content[..., None], 1),
            (by_word * last[..., None, None]).sum(1),
            rows(likeness, x.step_phrase + base),
            masked_mean(by_kind, (x.step_kinds > 0).float()[..., None, None], 1),
        ]
        # How well each of the relation's words is asked for: "date of death" is not asked by "date of birth".
        step_mask = rows(mask, x.step_view)
        asked = masked_max(by_word, step_mask[:, None, :, None], 2)
        shape = torch.cat([take(forms, step_rows), step_traits], -1)
        step = [
            shape[:, 0],
            (shape * last[..., None]).sum(1),
            masked_mean(shape, own[..., None], 1),
            x.step_flags,
            rows(known, step_question)[:, None],
            masked_mean(asked, own_content, 1),
            masked_max(2 - asked, own_content, 1),
            masked_mean(asked, context_content, 1),
            masked_mean(pair[3], step_mask[..., None], 1),
        ]
        # "X owns" asks for "owns" forwards, and for "owned by" backwards: a product of three signs, which
        # layers that only add would hardly find. A qualifier's step runs from its triple's subject or its object.
        sign = (1 - 2 * x.step_flags[:, :1]) * (1 - 2 * x.step_flags[:, 2:3])
        voice = self.step_voice(torch.cat(step[:3], -1)).tanh() * sign * 2
        pair.append(rows(self.word_voice(question.states).tanh(), x.step_view) * voice[:, None])
        matches = self.mix(
            self.from_pair(torch.cat(pair, -1))
            + rows(self.from_word(question.states), x.step_view)
            + self.from_step(torch.cat(step, -1))[:, None]
        )
        return Matched(question, matches, (words + x.word_context) * mask[..., None])
