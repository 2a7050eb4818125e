"""Prints the figures of docs/desk.md: `python -m tests.desk.measure_sameness tests/desk/problems-fresh.txt`."""

import sys
from collections import Counter
from pathlib import Path

from language.question import analyse
from models.runtime import Models
from reasoning.sameness import Asked, alike, same_problem


def measure(path, models):
    """Each problem's first wording is held against every other wording in the file."""
    wordings = [
        (family, line, analyse(text.strip()))
        for family, block in enumerate(path.read_text(encoding="utf-8").split("\n\n"))
        for line in block.splitlines()
        if not line.startswith("#")
        for text in line.split("|")
    ]
    vectors = models.embedder.embed([question.tidy for *_, question in wordings])
    rows = [(family, line, Asked(each, vector)) for (family, line, each), vector in zip(wordings, vectors, strict=True)]
    counts = Counter()
    for family, line, first in (row for row in rows if row[1].startswith(f"{row[2].question.text} |")):
        for other_family, other_line, second in (row for row in rows if row[2] is not first):
            paraphrase = "same language" if first.question.language == second.question.language else "other language"
            kind = paraphrase if line == other_line else "near problem" if family == other_family else "unrelated"
            counts[kind, "pairs"] += 1
            for rule in (same_problem, alike):
                counts[kind, rule.__name__] += (passed := rule(first, second, models))
                if passed and rule is same_problem and line != other_line:
                    print("Wrong match:", first.question.text, "|", second.question.text)
    return counts


if __name__ == "__main__":
    for key, count in sorted(measure(Path(sys.argv[1]), Models()).items()):
        print(*key, count, sep="\t")
