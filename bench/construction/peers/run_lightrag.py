"""LightRAG with its defaults. Reads texts as JSON, and writes each one's relations."""

import asyncio
import json
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from lightrag import LightRAG
from lightrag.llm.openai import openai_complete_if_cache
from lightrag.utils import EmbeddingFunc, Tokenizer
from sentence_transformers import SentenceTransformer

HOUR = 3600


async def main(url: str, output: str) -> None:
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")

    async def embed(texts: list[str]) -> np.ndarray:
        return np.asarray(encoder.encode(texts))

    graphs = []
    for at, text in enumerate(json.load(sys.stdin)):
        with TemporaryDirectory() as folder:
            rag = LightRAG(
                working_dir=folder,
                workspace=f"passage{at}",
                llm_model_func=partial(openai_complete_if_cache, "local", base_url=url, api_key="none", timeout=HOUR),
                default_llm_timeout=HOUR,
                embedding_func=EmbeddingFunc(embedding_dim=384, func=embed),
                # It only measures chunks, and every passage fits in one.
                tokenizer=Tokenizer("minilm", encoder.tokenizer),
                chunking_func=lambda _tokenizer, content, *_args, **_options: [
                    {"tokens": len(content) // 4, "content": content, "chunk_order_index": 0}
                ],
            )
            await rag.initialize_storages()
            await rag.ainsert(text)
            edges = await rag.chunk_entity_relation_graph.get_all_edges()
            graphs.append([(edge["source"], edge.get("keywords", ""), edge["target"]) for edge in edges])
            await rag.finalize_storages()
    Path(output).write_text(json.dumps(graphs))


asyncio.run(main(*sys.argv[1:]))
