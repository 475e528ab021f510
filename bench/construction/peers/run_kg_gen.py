"""kg-gen with its defaults, which do not cluster. Reads texts as JSON, and writes each one's triples."""

import json
import sys
from pathlib import Path

import dspy
from kg_gen import KGGen


def triples_of(generator: KGGen, text: str) -> list[tuple[str, str, str]]:
    try:
        return sorted(generator.generate(input_data=text).relations)
    except Exception as error:  # A reply that it cannot parse loses the passage, as it would for a user.
        print(f"kg-gen failed on a passage: {type(error).__name__}", file=sys.stderr)
        return []


def main(url: str, output: str) -> None:
    dspy.configure_cache(enable_disk_cache=False, enable_memory_cache=False)
    generator = KGGen(model="openai/local", api_base=url, api_key="none", max_tokens=512)
    Path(output).write_text(json.dumps([triples_of(generator, text) for text in json.load(sys.stdin)]))


main(*sys.argv[1:])
