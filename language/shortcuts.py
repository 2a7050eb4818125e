"""Messages that make sense only after another: "and for international ones?", "how long does that take?"."""

from dataclasses import dataclass

import regex

from language.packs import PACKS
from language.patterns import compiled, whole
from language.question import Question
from language.spans import Span
from language.spelling import THAI_LETTER
from language.thai_words import thai_words

# A longer message has room to say what it is about. Vietnamese counts syllables.
MAX_WORDS = 12
# "Is it refundable?" borrows its subject, and "is it possible to pay by cheque?" has one.
MAX_OWN_WORDS = 1

_WORD = regex.compile(rf"(?P<thai>{THAI_LETTER}+)|[[\w\p{{Sc}}'.,%-]--{THAI_LETTER}]+(?<![.,])", regex.V1)


@dataclass(frozen=True, slots=True)
class Variation:
    """The last question again, but for `part`."""

    part: str
    bare: str  # the part without the words that only stand in for others
    names_a_thing: bool  # so that it might be a topic of its own


def word_spans(text: str) -> list[Span]:
    spans = []
    for run in _WORD.finditer(text):
        start = run.start()
        for word in thai_words(run[0]) if run["thai"] else (run[0],):
            spans.append(Span(start, start + len(word)))
            start += len(word)
    return spans


def own_words(text: str, language: str) -> list[Span]:
    """The words that may tell one subject from another."""
    pack = PACKS[language]
    shortcuts = pack.chat.shortcuts
    vague = compiled(whole(f"{shortcuts.pronouns}|{shortcuts.vague}"))
    hidden = vague.sub(lambda found: " " * len(found[0]), text)
    left = {span: span.of(hidden).strip().lower() for span in word_spans(text)}
    return [span for span, word in left.items() if word and word not in pack.lexicon.stop_words]


def variation_in(question: Question) -> Variation | None:
    shortcuts, text = PACKS[question.language].chat.shortcuts, question.tidy.rstrip("?")
    found = next(filter(None, (compiled(pattern).fullmatch(text) for pattern in shortcuts.variations)), None)
    if not found or len(word_spans(text)) > MAX_WORDS or compiled(whole(shortcuts.clauses)).search(found["part"]):
        return None
    part = found["part"]
    bare = " ".join(compiled(whole(shortcuts.stand_ins)).sub("", part).split())
    return Variation(part, bare, bare == part) if own_words(bare, question.language) else None


def refers_back(question: Question) -> bool:
    """Whether it asks something new about a subject that it does not name."""
    text = question.tidy
    if len(word_spans(text)) > MAX_WORDS:
        return False
    own = own_words(text, question.language)
    has_pronoun = compiled(whole(PACKS[question.language].chat.shortcuts.pronouns)).search(text)
    return not own or (bool(has_pronoun) and len(own) <= MAX_OWN_WORDS)
