"""An English question's clause as a statement: "didn't my refund arrive" gives "my refund didn't arrive"."""

import regex

from language.packs.en.subject import DETERMINERS, OBJECTS, PRONOUNS, is_adverb, predicate_start
from language.packs.en.verbs import NOUN_VERBS, is_participle, is_verb, past, third_person
from language.packs.schema import words

_AUXILIARIES = words("am is are was were do does did has have had can could will would shall should may might must")
_NEGATED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall", "ain't": "is"}
_SUBJECT_FORMS = {"me": "I", "him": "he", "us": "we", "them": "they"}
_NEW_VERB_PHRASE = words("to when if that while because i we they")  # a verb after these has its own tense
_WORD = regex.compile(r"([\p{L}-]+)(.*)")


def declarative(question_words: str, clause: str) -> str:
    tokens = clause.split()
    if question_words == "what " and _asks_for_subject(tokens):
        return f"something {clause}"
    if question_words.startswith("what ") and _auxiliary(tokens[0]) in ("is", "are") and _names_a_thing(tokens[1:]):
        return " ".join(tokens[1:])
    if regex.search(r"\b(?:caus(?:e|es|ed|ing)|mak(?:e|es|ing)|made)$", question_words) and "the" not in question_words:
        return " ".join(_caused(tokens, question_words))
    return " ".join(_uninverted(tokens))


def _asks_for_subject(tokens: list[str]) -> bool:
    """Whether a verb follows "what" with no subject between, as in "what is stopping me"."""
    after = next((token.lower() for token in tokens if not _auxiliary(token) and token != "be"), "")
    return not _auxiliary(tokens[0]) or _can_be_verb(after) or is_participle(after) or after.endswith("ing")


def _names_a_thing(tokens: list[str]) -> bool:
    """Whether these are only a noun phrase, as in "what is the deposit for"."""
    return bool(tokens) and tokens[0].lower() not in PRONOUNS and not any(map(is_participle, tokens[2:]))


def _auxiliary(token: str) -> str | None:
    word = _NEGATED.get(token.lower(), token.lower().removesuffix("n't"))
    return word if word in _AUXILIARIES else None


def _uninverted(tokens: list[str]) -> list[str]:
    auxiliary = _auxiliary(tokens[0])
    if not auxiliary or len(tokens) == 1:
        return tokens
    verb, rest = [tokens[0].lower()], tokens[1:]
    if rest[0].lower() == "not" and len(rest) > 1:
        verb, rest = [*verb, "not"], rest[1:]
    split = predicate_start(rest, auxiliary)
    subject, predicate = rest[:split], rest[split:]
    if not predicate:
        return subject if verb == [auxiliary] else tokens
    if subject == ["I"] and verb[0] in ("aren't", "ain't"):
        verb = ["am", "not"]
    if verb == [auxiliary] and auxiliary in ("do", "does", "did") and "not" not in _opening_adverbs(predicate):
        return subject + _inflected(predicate, auxiliary)
    if verb != [auxiliary] and predicate[0].lower() == "still":
        return [*subject, predicate[0], *verb, *predicate[1:]]
    return subject + verb + predicate


def _opening_adverbs(predicate: list[str]) -> list[str]:
    lowered = [token.lower() for token in predicate]
    return lowered[: next((at for at, word in enumerate(lowered) if not is_adverb(word)), len(lowered) - 1)]


def _inflected(predicate: list[str], auxiliary: str) -> list[str]:
    """Move the tense of "do" onto the verb, and onto any verb joined to it by "and"."""
    if auxiliary == "do":
        return predicate
    inflect = past if auxiliary == "did" else third_person
    head = len(_opening_adverbs(predicate))
    inflected = list(predicate)
    for index, token in enumerate(predicate):
        word = _WORD.fullmatch(token.lower())
        if index > head and token.lower() in _NEW_VERB_PHRASE:
            break
        if word and (index == head or _is_joined_verb(predicate, index)):
            inflected[index] = inflect(word[1]) + word[2]
    return inflected


def _is_joined_verb(predicate: list[str], index: int) -> bool:
    if index == 0 or predicate[index - 1] not in ("and", "then", "or"):
        return False
    word, after = predicate[index], " ".join(predicate[index + 1 : index + 2])
    return is_verb(word) or (word in NOUN_VERBS and (index == 2 or after in DETERMINERS or after in OBJECTS))


def _caused(tokens: list[str], question_words: str) -> list[str]:
    """The event in "what caused my payment to fail" or "what makes the app crash"."""
    if "caus" in question_words:
        split = next((at for at in range(1, len(tokens) - 1) if _is_infinitive(tokens, at)), len(tokens))
        predicate = tokens[split + 1 :]
    else:
        split = 1 if tokens[0] in _SUBJECT_FORMS else predicate_start(tokens, "can")
        if split < len(tokens) and not any(_can_be_verb(token) for token in tokens[split : split + 2]):
            split = predicate_start(tokens, "is")
            predicate = ["be", *tokens[split:]]
        else:
            predicate = tokens[split:]
    if split == len(tokens):
        return tokens
    subject = [_SUBJECT_FORMS.get(tokens[0], tokens[0]), *tokens[1:split]]
    last = subject[-1].lower()
    plural = last in ("you", "we", "they", "people") or (last.endswith("s") and not last.endswith(("ss", "us", "is")))
    is_past = question_words.endswith(("caused", "made"))
    if predicate[0] == "not":
        return [*subject, "did" if is_past else "do" if plural or last == "i" else "does", *predicate]
    if predicate[0] == "be" and (plural or (last == "i" and not is_past)):
        return [*subject, "were" if is_past else "are" if plural else "am", *predicate[1:]]
    return subject + _inflected(predicate, "did" if is_past else "do" if plural or last == "i" else "does")


def _is_infinitive(tokens: list[str], index: int) -> bool:
    return tokens[index].lower() == "to" and (_can_be_verb(tokens[index + 1]) or is_adverb(tokens[index + 1]))


def _can_be_verb(token: str) -> bool:
    return is_verb(token.lower()) or token.lower() in NOUN_VERBS
