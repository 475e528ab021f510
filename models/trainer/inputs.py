"""The tensors that src/answer/features/ writes, and how several questions are joined into one batch."""

from typing import NamedTuple

from torch import Tensor


class RouteInputs(NamedTuple):
    """A view is the question as seen from one topic."""

    text_vectors: Tensor  # [question, text, 384]; text 0 is padding
    text_traits: Tensor  # [question, text, trait]: function word, "by", "of", verb, noun, then endings
    view_question: Tensor
    view_kind: Tensor  # the text that tells the topic's kind
    word_texts: Tensor  # [view, word]
    word_context: Tensor  # [view, word, 384]: each word as it reads in the question
    word_flags: Tensor  # [view, word, flag]: this topic, another topic, capitalised
    kin_view: Tensor  # with kin_text and kin_word: the pairs that the dictionary relates
    kin_text: Tensor
    kin_word: Tensor
    kin_flags: Tensor  # same word, derived, synonym, opposite, narrower, broader, sister, defining
    step_view: Tensor
    step_words: Tensor  # [step, word]: the relation's own words, then those of its context
    step_own: Tensor  # how many of them are its own
    step_phrase: Tensor
    step_kinds: Tensor  # [step, sample]: the kinds of a few nodes that it reaches
    step_flags: Tensor  # backward, qualifier from subject, from object, namespaced, then node traits
    route1_parent: Tensor  # a view
    route1_step: Tensor
    route1_flags: Tensor  # size, only the topic, turns back, repeats, then node traits
    route2_parent: Tensor  # a route of one step
    route2_step: Tensor
    route2_flags: Tensor
    route3_parent: Tensor
    route3_step: Tensor
    route3_flags: Tensor


class Reading(NamedTuple):
    """What the first half hands to the second. Routes are counted through the three depths in order."""

    scored_logits: Tensor  # [route, 1]: above zero, more likely right than wrong
    scored_states: Tensor  # [route, SUMMARY]
    read_question: Tensor  # [view]
    read_odds: Tensor  # [view, 1]: the odds of all its routes together
    read_states: Tensor  # [view, word, STATE]
    read_vectors: Tensor  # [view, word, 384]; zero for padding


class CandidateInputs(NamedTuple):
    """A slot is one candidate in one view."""

    label_vectors: Tensor  # [question, label, 384]; label 0 is padding
    candidate_view: Tensor  # the first view of its question
    candidate_question: Tensor
    candidate_texts: Tensor  # its label, its kind, the relations it is the subject of, those it is the object of
    candidate_flags: Tensor  # is a topic, words shared with the question and the topics, relations, then node traits
    candidate_word_flags: Tensor  # [candidate, word, kinship]: of each word with the candidate's kind
    slot_candidate: Tensor
    slot_view: Tensor
    reach_slot: Tensor  # with reach_route: which routes lead to which candidates
    reach_route: Tensor


# The inputs that hold positions, each with the input whose rows it counts.
POINTS_AT = {
    "view_question": "text_traits",
    "kin_view": "view_kind",
    "step_view": "view_kind",
    "route1_parent": "view_kind",
    "route2_parent": "route1_step",
    "route3_parent": "route2_step",
    "route1_step": "step_view",
    "route2_step": "step_view",
    "route3_step": "step_view",
    "candidate_view": "view_kind",
    "candidate_question": "text_traits",
    "slot_candidate": "candidate_view",
    "slot_view": "view_kind",
    "reach_slot": "slot_view",
}

# The tensors whose second axis differs between questions, with that axis's name.
RAGGED = {
    "text_vectors": "text",
    "text_traits": "text",
    "label_vectors": "label",
    "step_words": "name",
    **dict.fromkeys(["word_texts", "word_context", "word_flags", "read_states", "read_vectors"], "word"),
    "candidate_word_flags": "word",
}

# The trainer's files name these vectors by row.
STORED_AS = {"text_vectors": "text_rows", "label_vectors": "label_rows", "word_context": "context_rows"}


def is_float(name: str) -> bool:
    return name.endswith(("_vectors", "_traits", "_context", "_flags", "_labels"))
