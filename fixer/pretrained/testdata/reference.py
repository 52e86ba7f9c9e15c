"""Prints, as JSON, what Hugging Face's own libraries make of some texts.

usage: reference.py tokens FOLDER < TEXTS.json    the tokens of each, by FOLDER/tokenizer.json
       reference.py logits ID < TOKENS.json       the model's logits after each token
"""

# These libraries are not in the environment that lints.
# mypy: disable-error-code="import-not-found"

import json
import sys

import torch
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM


def tokens(folder: str, texts: list[str]) -> list[list[int]]:
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
    tokenizer.encode_special_tokens = True
    return [tokenizer.encode(text, add_special_tokens=False).ids for text in texts]


def logits(name: str, ids: list[int]) -> list[list[float]]:
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    rows: list[list[float]] = model(torch.tensor([ids])).logits[0].tolist()
    return rows


if __name__ == "__main__":
    answer = tokens if sys.argv[1] == "tokens" else logits
    print(json.dumps(answer(sys.argv[2], json.load(sys.stdin))))
