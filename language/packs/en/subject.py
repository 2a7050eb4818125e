"""Where an English subject ends and its predicate begins, from word lists: Rasa's environment has no tagger."""

from collections.abc import Callable, Sequence

import regex

from language.packs.en.verbs import IRREGULAR_PASTS, NOUN_VERBS, is_participle, is_verb
from language.packs.schema import words

PRONOUNS = words("i you he she it we they there")
DETERMINERS = words("a an the my your his her its our their every each some any no another both several many such")
OBJECTS = words("me you him her it us them this that these those itself themselves anything everything nothing")
ADVERBS = words("""
    not never always still just even ever only also already often sometimes now again so too very quite much almost
    more less no suddenly usually really actually currently constantly randomly automatically
""")
_PREPOSITIONS = words("""
    about above across after against among at before behind below between by during for from in inside into near of on
    onto outside over per since through to under until via with within without
""")
_PARTICLES = words("up down out off back away twice anymore yet here today like as")
_SUBORDINATORS = words("when whenever if while because although though unless but even than")
_RELATIVES = words("i you he she we they who which that")
_ADJECTIVES = words("""
    able absent active bad better big black blank blue blurry bright brown busy cheap cloudy cold common compulsory
    correct costly damp dark dead different difficult dim dirty dry due early easy empty expensive extra false famous
    far fast faulty few flat free full good gray green grey hard heavy high hot idle illegal important inactive
    incomplete incorrect invalid laggy large late legal less little live long loud low mandatory more narrow necessary
    negative noisy obligatory odd offline okay online open optional orange overdue poor popular present private public
    quiet rare ready red rough rude sad safe salty secure short sick silent similar slow small soft sour special steep
    sticky strange strict strong subject thick thin tight tiny unsafe unsuccessful upset valid void warm weak weird wet
    white worse worth wrong yellow zero
""")
_ADJECTIVE_SUFFIX = regex.compile(r"..(?:[ai]ble|ful|less|ous|ive|ical|ient)$|^non-")
_COMPARATIVE = regex.compile(r"(\w+?)(?:(?<=(\w))\2)?(i)?e(?:r|st)")
_ING_NOUNS = words("""
    accounting advertising banking billing boarding booking briefing building catering ceiling checking cleaning
    clothing coating cooling evening funding gaming handling hearing heating housing landing licensing listing marketing
    meeting morning packaging parking plumbing pricing processing rating reading recording ring roaming routing saving
    screening seating setting sharing shipping shopping spending spring streaming string thing timing tracking trading
    training warning washing wedding wiring
""")
_STANDALONE = words("this that these those one everyone everything nobody nothing anyone someone something mine people")
_CLAUSE_BREAK = regex.compile(r"[,;:.]$")
_LATER_WORD = 0.25  # subjects are short, so of two likely predicates the earlier wins

Scorer = Callable[[str, str, str], float]  # the word before, the word itself and the word after


def predicate_start(tokens: Sequence[str], auxiliary: str) -> int:
    """The index of the first word after the subject of an inverted clause; its length if all of it is subject."""
    plain = [token.lower().strip("\"'“”(),;:.") for token in tokens]
    if plain[0] in PRONOUNS:
        return 2 if plain[1:2] in (["guys"], ["all"], ["people"]) else 1
    score = _SCORERS.get(auxiliary, _base_verb)
    scores: dict[int, float] = {}
    for index in range(1, len(plain)):
        before, word = plain[index - 1], plain[index]
        if word in _SUBORDINATORS and word != "even":
            break
        # A predicate may open with adverbs: it is then as likely as the word that they lead up to.
        head = next((at for at in range(index, len(plain)) if not is_adverb(plain[at])), len(plain) - 1)
        after = plain[head + 1] if head + 1 < len(plain) else ""
        likelihood = score(before, plain[head], after) + (3 if head > index or word == "not" else 0)
        if tokens[head].istitle() and not tokens[-1].istitle():
            likelihood -= 2
        if auxiliary == "do" and (before.endswith("s") or before in _STANDALONE):
            likelihood += 1.5
        joined_pronoun = before in PRONOUNS and plain[index - 2] == "and"
        if word not in ("and", "or") and (joined_pronoun or not _expects_more(before, first=index == 1)):
            scores[index] = likelihood - _LATER_WORD * index
        if _CLAUSE_BREAK.search(tokens[index]):
            break
    return max(scores, key=scores.__getitem__, default=len(tokens))


def is_adverb(word: str) -> bool:
    not_adverb = word.endswith(("ply", "fly", "rely", "mily", "early", "daily", "thly", "ekly", "mbly", "taly", "july"))
    return word in ADVERBS or word == "longer" or (len(word) > 4 and word.endswith("ly") and not not_adverb)


def _expects_more(word: str, *, first: bool) -> bool:
    """Whether a subject cannot end with this word."""
    if first and word in _STANDALONE:
        return False
    opens_phrase = word in DETERMINERS or word in _PREPOSITIONS - {"in", "on"} or word in ("and", "or", "all")
    return opens_phrase or word in _RELATIVES or word in ADVERBS or word.endswith(("'s", "s'"))


def _opens_complement(word: str) -> bool:
    return (
        not word
        or word[0].isdigit()
        or any(word in group for group in (DETERMINERS, OBJECTS, _PREPOSITIONS - {"of"}, _PARTICLES, _SUBORDINATORS))
        or is_adverb(word)
    )


def _is_adjective(word: str) -> bool:
    if word in _ADJECTIVES or word.removeprefix("un") in _ADJECTIVES or _ADJECTIVE_SUFFIX.search(word):
        return True
    compared = _COMPARATIVE.fullmatch(word)
    return bool(compared and {compared[1] + ending for ending in ("", "e", "y")} & _ADJECTIVES)


def _base_verb(before: str, word: str, after: str) -> float:
    if is_verb(word):
        likelihood = 5.0
    elif word in NOUN_VERBS:
        likelihood = 2.5
    elif not word.isalpha() or _opens_complement(word) or is_participle(word) or word.endswith(("s", "ing", "ion")):
        return -5
    else:
        likelihood = -0.5
    if after in DETERMINERS or after in OBJECTS or after in _PARTICLES or (after == "to" and word in _CATENATIVES):
        likelihood += 2
    elif _opens_complement(after) or _is_adjective(after) or after.endswith(("ed", "ing")):
        likelihood += 1
    elif is_verb(after) or after == "of":
        likelihood -= 2
    return likelihood - (2 if _is_adjective(before) or before in _PREPOSITIONS else 0)


def _participle(before: str, word: str, after: str) -> float:
    if word == "been":
        return 9
    if not (is_participle(word) or word in IRREGULAR_PASTS):
        return -1 if word in DETERMINERS else -3
    return (2.5 if word in NOUN_VERBS else 4) + _opens_complement(after) - 2 * (before in _PREPOSITIONS)


def _complement(before: str, word: str, after: str) -> float:
    """What follows "be": a participle, an adjective, a second noun phrase or a place."""
    closed = _opens_complement(after)
    if word in ("being", "getting"):
        likelihood = 7.0
    elif is_participle(word) or _is_adjective(word):
        likelihood = (2.5 if word in NOUN_VERBS else 3.5) + 2 * closed
    elif word.endswith("ing"):
        likelihood = 0.5 + closed if word in _ING_NOUNS else 4.5 + closed
    elif word in DETERMINERS or (word in _PARTICLES and word != "today"):
        likelihood = 2.5 + (not after) - 3 * (after in _RELATIVES)
    elif word in _PREPOSITIONS:
        likelihood = -1 if word == "of" else 1.5
    elif word[:1] in "$€£0123456789":
        likelihood = 1.5
    else:
        likelihood = 0.5 if not after else -2
    return likelihood - (4 if before in _PREPOSITIONS else 0)


_CATENATIVES = words("need fail start stop refuse continue switch change drop jump return default revert")
_SCORERS: dict[str, Scorer] = {
    **dict.fromkeys(("am", "is", "are", "was", "were"), _complement),
    **dict.fromkeys(("has", "have", "had"), _participle),
}
