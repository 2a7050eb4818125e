"""What a language pack holds."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from language.packs.chat_schema import Chat
from language.packs.reply_schema import Replies

RelationKind = Literal["cause", "result", "purpose", "motivation", "circumstance"]


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def whole_words(spellings: dict[str, str]) -> tuple[tuple[str, str], ...]:
    """Chat spellings that count only as words of their own, and not inside an address or a code."""
    return tuple((rf"(?<![\w'@/-]|\w\.)(?:{short})(?![\w'@/-]|\.\w)", full) for short, full in spellings.items())


@dataclass(frozen=True, slots=True)
class Phrasing:
    """For a script that ends sentences with a space: patterns that tell which spaces do not."""

    openers: str  # begin a new sentence
    continuations: str  # carry on the phrase before them
    causal_links: str  # join a cause to its effect, so they are the last place to cut
    dependents: str  # begin a clause that needs a main clause, after it or else before it
    unfinished: str  # cannot end a sentence
    closers: str  # end a sentence
    coordinators: str  # add to a dependent clause, which then still needs its main clause
    conclusions: str  # "so", which stands after the subject of the effect


@dataclass(frozen=True, slots=True)
class Lexicon:
    evidence: Callable[[str], float]  # how much a lower-case word speaks for the language; 1 is a sure word
    stop_words: frozenset[str]
    abbreviations: frozenset[str]  # lower case, without the last dot; they end no sentence
    number_abbreviations: frozenset[str]  # these end no sentence before a digit
    max_sentence_chars: int
    phrasing: Phrasing | None = None
    borrowed: bool = False  # speakers of the other languages use its words, so a few of them say little


@dataclass(frozen=True, slots=True)
class Asking:
    """How people ask. Patterns are regular expressions that ignore case."""

    chat_spelling: tuple[tuple[str, str], ...]  # a pattern and its standard spelling
    greeting: str  # opens a message and says nothing
    sign_off: str  # closes a message and says nothing
    preamble: str  # leads up to the question: "can you tell me"
    particles: str  # end a question, and are no part of its statement
    why: tuple[str, ...]  # surest first; what matches leaves the statement, except a group named `keep`
    fact: str
    yes_no: tuple[str, ...]  # as `why`
    idioms: str  # hold a question word and ask nothing with it: "no matter what", "sao kê"
    # Given the question words that were cut and the clause after them, gives that clause as a statement.
    declarative: Callable[[str, str], str]
    joiner: str = " "  # between two words
    # Given the message as typed and with chat spelling expanded, gives the latter with its accents, letter for letter.
    restore_accents: Callable[[str, str], str] | None = None


class Shape(Enum):
    """Where a cue stands between a reason and its effect."""

    SUBORDINATING = auto()  # EFFECT because REASON; or: because REASON, EFFECT
    EXPLAINING = auto()  # EFFECT. This is because REASON
    CONCLUDING = auto()  # REASON, so EFFECT; or: REASON. So EFFECT
    AFTER_SUBJECT = auto()  # REASON. We therefore EFFECT
    CAUSING = auto()  # REASON leads to EFFECT, in one clause
    CAUSED = auto()  # EFFECT stems from REASON, in one clause
    FRAMING = auto()  # the reason for EFFECT is REASON


@dataclass(frozen=True, slots=True)
class Cue:
    kind: RelationKind
    shape: Shape
    pattern: str  # of several that match at one place, the longest wins, and of equals the first


def cues(kind: RelationKind, shape: Shape, *patterns: str) -> tuple[Cue, ...]:
    return tuple(Cue(kind, shape, pattern) for pattern in patterns)


@dataclass(frozen=True, slots=True)
class Denial:
    """How to say the opposite of a sentence."""

    # Given a sentence and the offset of its main verb, gives it with that verb negated, or with its negation removed.
    negate: Callable[[str, int], str | None]
    subordinates: str  # a word after which no verb is the main one, until the next pause
    antonyms: tuple[tuple[str, str], ...]  # of verbs, and each way round


@dataclass(frozen=True, slots=True)
class Rhetoric:
    """How a text gives reasons. Patterns ignore case, and see one sentence in NFC with single spaces."""

    cues: tuple[Cue, ...]
    breaks: str  # no relation crosses these: a semicolon, "but"
    pauses: str  # between two clauses that no cue joins
    fillers: str  # may stand before a cue and belong to neither side: "and", "only"
    alternatives: str  # between the items of a list of reasons
    correlatives: str  # answer a "because" that came first: "vì ... nên"
    main_clause: tuple[str, ...]  # what else ends a clause that came first; surest first
    frame_end: str  # the "is" of "the reason for ... is"
    announcements: str  # in a heading or lead-in, these say that causes follow
    markers: str  # stay with the reason after them, as a bare goal or noun does not read as one
    means: str  # introduces how something is done: "by"
    connectives: tuple[tuple[str, str], ...]  # a relation that gives no reason, and what opens a unit that has it
    denial: Denial
    # For a script without spaces between words, its segmenter: a cue must be whole words.
    split_words: Callable[[str], list[str]] | None = None


@dataclass(frozen=True, slots=True)
class Filing:
    """How people label what they file. Patterns ignore case, and must match a whole column name, key or value."""

    question: str
    answer: str
    title: str  # heads an answer when no column is a question
    detail: str  # a cause or a remedy, which goes with the answer
    category: str
    link: str
    internal: str  # as a name or as a value: "internal", "draft"
    public: str
    status: str  # names a field whose value may be `internal`: "status", "tags"
    audience: str  # names one whose value may be `staff` too
    staff: str
    staff_notes: str
    no: str
    page: str  # stands before a page's number
    contents: str  # heads a table of contents
    word_endings: str = ""  # never a word, so a hyphen before one at a line's end is not the author's


@dataclass(frozen=True, slots=True)
class Pack:
    why_template: str  # makes a why-question of a clause
    lexicon: Lexicon
    asking: Asking
    rhetoric: Rhetoric
    replies: Replies
    chat: Chat
    filing: Filing
