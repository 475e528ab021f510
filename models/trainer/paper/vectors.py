"""Text embeddings from sentence-transformers, with a cache on disk."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from torch import Tensor

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384


class Vectors:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "vectors.pt"
        self.index: dict[str, int] = {}
        self.table: Tensor = torch.empty(0, WIDTH)
        if self.path.exists():
            self.index, self.table = torch.load(self.path)

    @cached_property
    def encoder(self) -> "SentenceTransformer":
        # Importing it takes seconds, and a full cache does without.
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(ENCODER, device="cpu")

    def encode(self, texts: list[str]) -> Tensor:
        """Unit vectors, past the cache."""
        return self.encoder.encode(texts, batch_size=128, convert_to_tensor=True, show_progress_bar=False)

    def add(self, texts: Iterable[str]) -> None:
        if missing := sorted(set(texts) - self.index.keys()):
            self.index |= {text: row for row, text in enumerate(missing, len(self.table))}
            self.table = torch.cat([self.table, self.encode(missing)])
            partial = self.path.with_suffix(".partial")
            torch.save((self.index, self.table), partial)
            partial.replace(self.path)

    def hold_only(self, texts: Iterable[str]) -> None:
        """Encodes them anew, past the cache."""
        self.index = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        self.table = self.encode(list(self.index))

    def rows(self, texts: Iterable[str]) -> Tensor:
        """Where the vectors of texts that were added are in `table`."""
        return torch.tensor([self.index[text] for text in texts], dtype=torch.long)
