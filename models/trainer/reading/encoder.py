"""A transformer that loads BERT's or DeBERTa's weights, marks each token's part, and exports small."""

from enum import IntEnum

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 384
MAX_TOKENS = 128
BLOCK = 32


class Part(IntEnum):
    """As in src/inference/pieces.ts. Padding comes last."""

    PLAIN = 0
    SUBJECT = 1
    LABEL = 2
    OBJECT = 3
    SENTENCE = 4
    SUBJECT_IN_SENTENCE = 5
    OBJECT_IN_SENTENCE = 6
    BREAK = 7
    PADDING = 8


class Words(nn.Module):
    """Frozen word vectors in four bits each, so that training sees exactly what ships."""

    packed: Tensor
    steps: Tensor
    lows: Tensor

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        blocks = vectors.float().reshape(len(vectors), -1, BLOCK)
        lows, highs = blocks.amin(-1, keepdim=True), blocks.amax(-1, keepdim=True)
        steps = ((highs - lows) / 15).clamp(min=1e-4)
        first, second = ((blocks - lows) / steps).round().chunk(2, -1)
        self.register_buffer("packed", (first * 16 + second).to(torch.uint8))
        self.register_buffer("steps", steps.half())
        self.register_buffer("lows", lows.half())

    def forward(self, ids: Tensor) -> Tensor:
        tables = self.packed, self.steps, self.lows
        packed, steps, lows = (table.index_select(0, ids.flatten()).float() for table in tables)
        first = (packed / 16).floor()
        levels = torch.cat([first, packed - first * 16], -1)
        return (levels * steps + lows).view(*ids.shape, WIDTH)


class Dense(nn.Module):
    """A pretrained linear layer. It holds its matrix as ONNX does, so that one used twice is still quantised."""

    def __init__(self, weights: dict[str, Tensor], name: str) -> None:
        super().__init__()
        self.weight = nn.Parameter(weights[f"{name}.weight"].float().T.contiguous())
        self.bias = nn.Parameter(weights[f"{name}.bias"].float().clone())

    def forward(self, states: Tensor) -> Tensor:
        return states @ self.weight + self.bias


def norm(weights: dict[str, Tensor], name: str) -> nn.Module:
    module = nn.LayerNorm(WIDTH, eps=1e-7)
    module.load_state_dict({part: weights[f"{name}.{part}"] for part in ("weight", "bias")})
    return module


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], name: str, is_relative: bool, dropout: float) -> None:
        super().__init__()
        self.heads = 6 if is_relative else 12
        self.query, self.key, self.value = (
            Dense(weights, f"{name}.attention.self.{role}{'_proj' if is_relative else ''}")
            for role in ("query", "key", "value")
        )
        self.merge = Dense(weights, f"{name}.attention.output.dense")
        self.first_norm = norm(weights, f"{name}.attention.output.LayerNorm")
        self.widen = Dense(weights, f"{name}.intermediate.dense")
        self.narrow = Dense(weights, f"{name}.output.dense")
        self.second_norm = norm(weights, f"{name}.output.LayerNorm")
        self.dropout = nn.Dropout(dropout)

    def split(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def forward(self, states: Tensor, mask: Tensor, offsets: tuple[Tensor, Tensor] | None) -> Tensor:
        query, key, value = (self.split(role(states)) for role in (self.query, self.key, self.value))
        scores = query @ key.mT
        if offsets:
            table, index = offsets
            near = slice(MAX_TOKENS - states.shape[1], MAX_TOKENS + states.shape[1])
            # The whole table is projected before it is cut, so that ONNX Runtime does it once, when it loads.
            keys, queries = (self.split(role(table)).mT[..., near] for role in (self.key, self.query))
            index = index.expand_as(scores)
            scores = scores + (query @ keys).gather(-1, index) + (key @ queries).gather(-1, index.mT).mT
        scale = (WIDTH // self.heads * (3 if offsets else 1)) ** -0.5
        attended = ((scores * scale + mask).softmax(-1) @ value).transpose(1, 2).flatten(2)
        states = self.first_norm(states + self.dropout(self.merge(attended)))
        return self.second_norm(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))))


class Encoder(nn.Module):
    def __init__(self, weights: dict[str, Tensor], dropout: float) -> None:
        super().__init__()
        self.is_relative = "encoder.rel_embeddings.weight" in weights
        self.words = Words(weights["embeddings.word_embeddings.weight"])
        self.parts = nn.Embedding.from_pretrained(torch.zeros(len(Part), WIDTH), freeze=False)
        self.norm = norm(weights, "embeddings.LayerNorm")
        if self.is_relative:
            table = norm(weights, "encoder.LayerNorm")(weights["encoder.rel_embeddings.weight"].float())
            # DeBERTa has a row for each offset up to 128, and offset 0 in the middle.
            places = table[len(table) // 2 - MAX_TOKENS :][: 2 * MAX_TOKENS]
        else:
            places = weights["embeddings.position_embeddings.weight"][:MAX_TOKENS]
            places = places + weights["embeddings.token_type_embeddings.weight"][0]
        self.places = nn.Parameter(places.detach().float()[None].clone())
        depth = sum(key.endswith("intermediate.dense.bias") for key in weights)
        self.layers = nn.ModuleList(
            Layer(weights, f"encoder.layer.{at}", self.is_relative, dropout) for at in range(depth)
        )

    def forward(self, ids: Tensor, parts: Tensor, hidden: Tensor) -> Tensor:
        """`hidden` is true where a row's token may not attend to a column's."""
        length = ids.shape[1]
        places = torch.arange(length, device=ids.device)
        states, offsets = self.words(ids) + self.parts(parts), None
        if self.is_relative:
            offsets = self.places, places[:, None] - places + length
        else:
            states = states + self.places.index_select(1, places)
        states, mask = self.norm(states), hidden[:, None].float() * -1e4
        for layer in self.layers:
            states = layer(states, mask, offsets)
        return states
