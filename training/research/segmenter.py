"""Training the clause segmenter, and measuring it beside the rules."""

from __future__ import annotations

import lzma
import tempfile
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from pycrfsuite import Trainer

from discourse.tagger import CONTINUES, OPENS, Crf, WordClass, clause_features, rule_cuts, tagged_cuts, weights_path
from discourse.view import View
from discourse.words import Word, class_features, split_words
from language.spans import Span
from training.research.clause_labels import Labelled, gum_sentences, treebank_sentences

_TREEBANKS = {"vi": "vi_vtb", "th": "th_tud", "en": "en_ewt"}
_FOLDS = 3
# L1 keeps the weights few.
_CLASS_PENALTIES = {"c1": 0.7, "c2": 0.1, "max_iterations": 50, "feature.minfreq": 2}
_CLAUSE_PENALTIES = {"c1": 0.5, "c2": 2.0, "max_iterations": 80}

Segmenter = Callable[[str, Span, str], list[int]]


def _trees(public: Path, language: str, splits: Sequence[str]) -> list[Labelled]:
    folder = public / "ud" / _TREEBANKS[language]
    return [each for split in splits for path in folder.glob(f"*-{split}.conllu*") for each in treebank_sentences(path)]


def clause_sentences(public: Path, language: str, splits: Sequence[str]) -> list[Labelled]:
    """English has discourse units that people labelled; the other languages have only trees."""
    if language == "en":
        return [each for split in splits for each in gum_sentences(public, split)]
    return _trees(public, language, splits)


def train(public: Path, language: str, out: Path, splits: Sequence[str] = ("train", "dev")) -> None:
    fit(_trees(public, language, splits), clause_sentences(public, language, splits), language, out)


def fit(trees: Sequence[Labelled], sentences: Sequence[Labelled], language: str, out: Path) -> None:
    """Word classes are learnt from `trees`, and clause boundaries from `sentences`."""
    classed = {each.text: _classed(each, language) for each in trees}
    classes = _fit(classed.values(), _CLASS_PENALTIES)
    rows = []
    for fold in range(_FOLDS):
        # The second CRF must see the classes as wrong as they will be on new text.
        own = sentences[fold::_FOLDS]
        seen = classed.keys() & {each.text for each in own}
        others = (row for text, row in classed.items() if text not in seen)
        guesser = Crf(_fit(others, _CLASS_PENALTIES) if seen else classes)
        for each in own:
            words = _words(each, language)
            by_rule = rule_cuts(each.text, Span(0, len(each.text)), language)
            opening = _places(words, each.starts)
            labels = [OPENS if place in opening else CONTINUES for place in range(len(words))]
            rows.append((clause_features(words, guesser.tag(class_features(words)), by_rule), labels))
    out.mkdir(parents=True, exist_ok=True)
    for task, model in (("words", classes), ("clauses", _fit(rows, _CLAUSE_PENALTIES))):
        weights_path(out, language, task).write_bytes(lzma.compress(model))


def _words(sentence: Labelled, language: str) -> list[Word]:
    return split_words(View.of(sentence.text, Span(0, len(sentence.text))), language)


def _classed(sentence: Labelled, language: str) -> tuple[list[list[str]], list[str]]:
    words = _words(sentence, language)
    labels = []
    for word in words:
        span, word_class = sentence.classes[
            bisect_right(sentence.classes, word.span.start, key=lambda each: each[0].start) - 1
        ]
        labels.append((word_class if span.start == word.span.start else WordClass.SYLLABLE).value)
    return class_features(words), labels


def _places(words: Sequence[Word], cuts: Iterable[int]) -> set[int]:
    """The first word after each cut. Punctuation may thus fall on either side."""
    return {bisect_left(words, cut, key=lambda word: word.span.start) for cut in cuts} - {0, len(words)}


def _fit(rows: Iterable[tuple[list[list[str]], list[str]]], penalties: dict[str, float]) -> bytes:
    trainer = Trainer(params=penalties, verbose=False)
    for features, labels in rows:
        trainer.append(features, labels)
    with tempfile.TemporaryDirectory() as scratch:
        trainer.train(str(Path(scratch, "model")))
        return Path(scratch, "model").read_bytes()


def score(sentences: Sequence[Labelled], language: str, segmenter: Segmenter) -> dict[str, float]:
    counts: Counter[tuple[str, str]] = Counter()
    for each in sentences:
        words = _words(each, language)
        wanted = _places(words, each.starts)
        found = _places(words, segmenter(each.text, Span(0, len(each.text)), language))
        right, given = (set(pairwise([0, *sorted(cuts), len(words)])) for cuts in (wanted, found))
        counts.update({("span", "hits"): 2 * len(right & given), ("span", "all"): len(right) + len(given)})
        counts.update({("boundary", "hits"): 2 * len(wanted & found), ("boundary", "all"): len(wanted) + len(found)})
    return {name: counts[name, "hits"] / max(1, counts[name, "all"]) for name in ("span", "boundary")}


def measure(public: Path, weights: Path, split: str = "test") -> Iterator[str]:
    segmenters: dict[str, Segmenter] = {
        "tagger": partial(tagged_cuts, weights=weights),
        "rules": rule_cuts,
        "no cuts": lambda text, sentence, language: [],
    }
    for language in _TREEBANKS:
        sentences = clause_sentences(public, language, [split])
        clauses = sum(1 + len(each.starts) for each in sentences)
        yield f"{language}: {len(sentences):,} sentences, {clauses:,} clauses"
        for name, segmenter in segmenters.items():
            scores = score(sentences, language, segmenter)
            yield f"  {name:8} span F1 {scores['span']:.3f}, boundary F1 {scores['boundary']:.3f}"
