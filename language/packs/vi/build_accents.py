"""Builds the accent model's table, and measures it on the companies that it leaves out.

python -m language.packs.vi.build_accents models/corpus/companies [--wikipedia FILE.jsonl.gz]
"""

import argparse
import gzip
import json
import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from language.packs.vi.accents import EDGE, NUMBER, TABLE, AccentModel, lacks_accents, symbols
from language.packs.vi.asking import CHAT_SPELLING
from language.patterns import compiled
from language.spelling import normalise, strip_accents, tone_key

HELD_OUT_INITIALS = tuple("efghtuvwxyz")
# Customers' questions are most like what the model will read, and an encyclopedia least.
QUESTION_WEIGHT, DOCUMENT_WEIGHT, WIKIPEDIA_WEIGHT = 30, 12, 1
# Chat says these far more often than any text that we have, and question analysis depends on them.
SET_PHRASES = [
    *(f"cho {asker} hỏi" for asker in ("tôi", "mình", "em", "anh", "chị")),
    *(f"{staff} ơi" for staff in ("ad", "shop", "bạn", "em", "admin")),
    *(
        "tại sao vậy",
        "vì sao thế",
        "là sao ạ",
        "sao vậy ad",
        "sao vậy shop",
        "sao lại",
        "do đâu",
        "lý do gì",
        "để làm gì",
    ),
    *("xin chào", "chào bạn", "cảm ơn nhé", "không hiểu sao", "giúp mình với", "vẫn chưa", "mà chưa", "mà không được"),
]
SET_PHRASE_WEIGHT = 150
MIN_SYLLABLE_COUNT = 3  # rarer ones are misspellings and foreign names


def count_bigrams(texts: Iterable[tuple[str, int]]) -> dict[str, dict[str, int]]:
    pairs: Counter[tuple[str, str]] = Counter()
    counts: Counter[str] = Counter()
    for text, weight in texts:
        for pair in pairwise(symbols(normalise(text))):
            pairs[pair] += weight
            counts[pair[0]] += weight
    # Of hoà and hòa, the commoner stands for both.
    usual = {tone_key(syllable): syllable for syllable, _ in reversed(counts.most_common())}
    followers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (first, second), count in sorted(pairs.items()):
        if min(counts[first], counts[second]) >= MIN_SYLLABLE_COUNT and len(strip_accents(first)) == len(first):
            followers[usual[tone_key(first)]][usual[tone_key(second)]] += count
    return {syllable: dict(row) for syllable, row in followers.items()}


def accuracy(model: AccentModel, questions: Iterable[str]) -> tuple[int, int]:
    """How many syllables come back right once their accents are stripped, and how many there are."""
    results = [
        tone_key(wanted) == tone_key(restored)
        for question in questions
        for wanted, restored in zip(symbols(question), symbols(model.restore(strip_accents(question))), strict=True)
        if wanted not in (EDGE, NUMBER)
    ]
    return sum(results), len(results)


def _accented_questions(companies: Iterable[Path]) -> Iterator[str]:
    for company in companies:
        for row in map(json.loads, (company / "questions.jsonl").read_text("utf-8").splitlines()):
            if row["lang"] == "vi" and not lacks_accents(row["question"]):
                question = normalise(row["question"])
                for pattern, spelling in CHAT_SPELLING:
                    question = compiled(pattern).sub(spelling, question)
                yield question


def _weighted_texts(companies: list[Path], wikipedia: Path | None) -> Iterator[tuple[str, int]]:
    yield from ((phrase, SET_PHRASE_WEIGHT) for phrase in SET_PHRASES)
    yield from ((question, QUESTION_WEIGHT) for question in _accented_questions(companies))
    for company in companies:
        yield from ((path.read_text("utf-8"), DOCUMENT_WEIGHT) for path in sorted(company.glob("docs/vi-*")))
    if wikipedia:
        with gzip.open(wikipedia, "rt", encoding="utf-8") as rows:
            yield from ((json.loads(row)["text"], WIKIPEDIA_WEIGHT) for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("companies", type=Path, help="a folder a company, each with docs/ and questions.jsonl")
    parser.add_argument("--wikipedia", type=Path, help="gzipped JSON lines with a Vietnamese `text`")
    arguments = parser.parse_args()
    companies = sorted(path.parent for path in arguments.companies.glob("*/questions.jsonl"))
    if not companies:
        parser.error(f"{arguments.companies} holds no company. Pass models/corpus/companies.")
    held_out = [company for company in companies if company.name.startswith(HELD_OUT_INITIALS)]
    training = [company for company in companies if company not in held_out]
    followers = count_bigrams(_weighted_texts(training, arguments.wikipedia))
    TABLE.write_bytes(lzma.compress(json.dumps(followers, ensure_ascii=False, separators=(",", ":")).encode()))
    right, total = accuracy(AccentModel.of(followers), _accented_questions(held_out))
    print(f"{TABLE.name}: {TABLE.stat().st_size:,} bytes from {len(training)} companies")
    print(f"Held out: {right:,} of {total:,} syllables right, from {len(held_out)} companies")


if __name__ == "__main__":
    main()
