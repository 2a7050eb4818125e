"""`visao verify` and `visao pairs`. Each checks its input before it loads a model."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bot.console import progress_bar
from bot.home import Home
from bot.research.inputs import Input, each_result, find_inputs
from bot.settings import Settings
from evaluation.records import Claim, Pair, checked, read_labelled_pairs, read_objects, read_records
from language.question import BadQuestion
from models.errors import VisaoError
from models.runtime import Models
from reasoning.engine import Engine
from reasoning.pairs import Article, make_pairs, read_article
from reasoning.verification import VLSP_LABELS, Judgement, Label, check_claim, verify_pairs
from retrieval.blocks import title_of
from retrieval.store import NOTHING_INDEXED

logger = logging.getLogger(__name__)

_PAIRS_AT_ONCE = 64  # enough to batch by length, and few enough for progress to show


@dataclass(frozen=True, slots=True)
class Verifier:
    settings: Settings
    four_labels: bool
    adapter: Path | None

    def typed(self, sentences: Sequence[str], *, as_json: bool) -> None:
        if not all(map(str.strip, sentences)):
            raise VisaoError("A sentence is empty. Put each sentence in quotes.")
        if len(sentences) == 1:
            results = self._claims([checked({"claim": sentences[0]}, Claim, "The claim")])
        else:
            results = self._pairs([checked({"premise": sentences[0], "hypothesis": sentences[1]}, Pair, "The pair")])
        [result] = results
        print(json.dumps(result, ensure_ascii=False) if as_json else _readable(result))

    def batch(self, file: Path) -> None:
        first = read_objects(file)[:1]
        of_claims = first and isinstance(first[0], dict) and "claim" in first[0]
        for result in self._claims(read_records(file, Claim)) if of_claims else self._pairs(read_records(file, Pair)):
            print(json.dumps(result, ensure_ascii=False))

    def vlsp(self, file: Path) -> None:
        try:
            pairs = read_records(file, Pair)
        except VisaoError as error:
            raise VisaoError(f"{error} A VLSP file is a JSON array of {{id, sentence_1, sentence_2}}.") from None
        if unnamed := next((number for number, pair in enumerate(pairs, 1) if pair.id is None), None):
            raise VisaoError(f"Row {unnamed} of {file} has no `id`. Give each row one, or use --batch.")
        results = [{"id": result["id"], "label": result["label"]} for result in self._pairs(pairs)]
        print(json.dumps(results, ensure_ascii=False, indent=2))

    def _models(self) -> Models:
        return Models(self.settings.device, self.settings.cache, self.adapter)

    def _name(self, label: Label) -> str:
        return label if self.four_labels else VLSP_LABELS[label]

    def _pairs(self, pairs: Sequence[Pair]) -> Iterator[dict[str, Any]]:
        marks = []
        for pair, judgement in zip(pairs, self._judged(pairs), strict=True):
            label = self._name(judgement.label)
            marks += [label == self._name(pair.label)] if pair.label else []
            chances = {name: round(chance, 4) for name, chance in judgement.chances._asdict().items()}
            yield {"id": pair.id, "label": label, "chances": chances, "similarity": round(judgement.similarity, 4)}
        if marks:
            logger.info("Accuracy: %.1f%% of %d labelled pairs.", 100 * sum(marks) / len(marks), len(marks))

    def _judged(self, pairs: Sequence[Pair]) -> Iterator[Judgement]:
        models = self._models()
        with progress_bar("Verifying") as progress:
            for start in range(0, len(pairs), _PAIRS_AT_ONCE):
                some = pairs[start : start + _PAIRS_AT_ONCE]
                yield from verify_pairs(models, [(pair.premise, pair.hypothesis) for pair in some])
                progress(start + len(some), len(pairs))

    def _claims(self, claims: Sequence[Claim]) -> Iterator[dict[str, Any]]:
        store = Home.of(self.settings).store()
        if not store.passage_count():
            raise VisaoError(f"{NOTHING_INDEXED} To compare two sentences, give both.")
        engine = Engine(self._models(), store)
        for claim in claims:
            try:
                check = check_claim(engine, claim.claim)
            except BadQuestion:
                raise VisaoError(f"The claim {claim.claim!r} says nothing. Give a sentence.") from None
            evidence = [reason.model_dump(mode="json") for reason in check.evidence]
            yield {
                "id": claim.id,
                "label": self._name(check.label),
                "confidence": check.confidence,
                "evidence": evidence,
            }


def _readable(result: dict[str, Any]) -> str:
    if "chances" in result:
        return f"{result['label']} ({', '.join(f'{name} {chance:.0%}' for name, chance in result['chances'].items())})"
    quotes = [f"“{each['quote']}” ({each['url'] or each['source']})" for each in result["evidence"]]
    return "\n".join([result["label"], *(quotes or ["The documents do not settle it."])])


def print_pairs(settings: Settings, source: str, seed: int, *, as_json: bool) -> None:
    from evaluation.leakage import measure_leakage

    inputs = find_inputs(source)
    models = Models(settings.device, settings.cache)
    titles: set[str] = set()

    def work(each: Input) -> Article | None:
        document = each.read()
        title = document.title or title_of(document.text)
        if not title or title in titles:
            return None  # of an article's paragraphs, only the first leads
        titles.add(title)
        return read_article(each.name, title, document.text, models.nli)

    articles: list[Article] = []
    failure = None
    with progress_bar("Reading articles") as progress:
        try:
            for done, (_, article) in enumerate(each_result(inputs, work), 1):
                articles += [article] if article else []
                progress(done, len(inputs))
        except VisaoError as error:
            failure = error  # told last, so that the readable articles still give their pairs
    pairs = list(make_pairs(articles, seed))
    for pair in pairs:
        plain = f"{pair.label}{f', type {pair.type}' if pair.type else ''}\n  P: {pair.premise}\n  H: {pair.hypothesis}"
        print(json.dumps(asdict(pair), ensure_ascii=False) if as_json else plain)
    if pairs:
        logger.info(
            "Made %d pairs from %d of %d articles.", len(pairs), len({pair.article for pair in pairs}), len(titles)
        )
        logger.info("%s", measure_leakage([Pair.model_validate(asdict(pair)) for pair in pairs]))
    if failure or not pairs:
        raise failure or VisaoError(
            f"{len(articles)} of {len(titles)} titled articles have a first sentence that entails the title, and two "
            "on different subjects are needed. Give news articles, or rows of {title, text}."
        )


def print_leakage(file: Path, *, as_json: bool) -> None:
    from evaluation.leakage import measure_leakage

    leakage = measure_leakage(read_labelled_pairs(file))
    print(json.dumps({**asdict(leakage), "leaks": leakage.leaks}) if as_json else leakage)
