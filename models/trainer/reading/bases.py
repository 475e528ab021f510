"""Fetches the two pretrained models, with the vocabularies that ship: python -m reading.bases WORK."""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from torch import Tensor

BASES = {"aligner": "sentence-transformers/all-MiniLM-L6-v2", "checker": "cross-encoder/nli-deberta-v3-xsmall"}
WORDS = "embeddings.word_embeddings.weight"
# The checker's 128,000 pieces would be two thirds of its size. Rarer ones are spelled from these.
COMMON_PIECES = 32_000
LAST_LATIN = 0x24F


def prune(tokenizer: dict[str, dict[str, list[list[str]]]], words: Tensor) -> Tensor:
    pieces = tokenizer["model"]["vocab"]
    kept = [
        at for at, (text, _) in enumerate(pieces) if at < COMMON_PIECES or (len(text) == 1 and ord(text) <= LAST_LATIN)
    ]
    tokenizer["model"]["vocab"] = [pieces[at] for at in kept]
    return words[torch.tensor(kept)]


def main(work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    for name, repository in BASES.items():
        stored = load_file(hf_hub_download(repository, "model.safetensors"))
        weights = {key.removeprefix("deberta."): value for key, value in stored.items() if value.is_floating_point()}
        tokenizer = json.loads(Path(hf_hub_download(repository, "tokenizer.json")).read_text())
        if name == "checker":
            weights[WORDS] = prune(tokenizer, weights[WORDS])
            tokenizer["normalizer"] = {"type": "NFKC"}
        # With no added tokens, a "[SEP]" in a user's text stays text.
        tokenizer |= {"added_tokens": [], "truncation": None, "padding": None}
        save_file(weights, work / f"{name}-base.safetensors")
        (work / f"{name}-tokenizer.json").write_text(json.dumps(tokenizer, ensure_ascii=False, separators=(",", ":")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
