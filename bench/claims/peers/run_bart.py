"""facebook/bart-large-mnli on one thread. Each line in is a premise and a hypothesis; each line out is its verdict."""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "facebook/bart-large-mnli"


def main() -> None:
    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()
    for line in sys.stdin:
        premise, hypothesis = json.loads(line)
        wall, cpu = time.perf_counter(), time.process_time()
        with torch.inference_mode():
            logits = model(**tokenizer(premise, hypothesis, return_tensors="pt", truncation=True)).logits
        risk = 1 - logits.softmax(-1)[0, model.config.label2id["entailment"]].item()
        timed = {"reply": risk, "seconds": time.perf_counter() - wall, "cpuSeconds": time.process_time() - cpu}
        print(json.dumps(timed), flush=True)


main()
