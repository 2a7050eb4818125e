"""How English denies a sentence."""

import regex

from language.packs.en.verbs import NOUN_VERBS, VERBS, is_participle, past, third_person
from language.packs.schema import Denial

_AUXILIARY = r"(?:am|is|are|was|were|can|could|may|might|must|will|would|shall|should|do|does|did)"
_ADVERB = r"(?: (?:also|already|still|now|\w+ly))?"
# Each ends at the verb, or is the verb.
_NEGATED = regex.compile(r"(?r)(?:(?<=\w) not|n['’]t|(?<=\bcan)not| never)(?=(?: \w+){0,3} ?$)")
_HELPED = regex.compile(
    rf"(?r)\b(?:{_AUXILIARY}|(?:has|have|had)(?= \w))(?={_ADVERB}(?: (?:be|been|being|have))*(?: \w+)?$)"
)
_WORD = regex.compile(r"[\w'’]+(?: not\b)?")
_CONTRACTIONS = {"won't": "will not", "can't": "cannot", "shan't": "shall not"}
_DO_SUPPORT = {
    form: f"{auxiliary} not {verb}"
    for verb in sorted((VERBS | NOUN_VERBS) - {"be"})
    for form, auxiliary in ((verb, "do"), (third_person(verb), "does"), (past(verb), "did"))
}


def _negate(sentence: str, verb: int) -> str | None:
    word = _WORD.match(sentence, verb)
    if not word:
        return None
    head, rest = sentence[: word.end()], sentence[word.end() :]
    for short, full in _CONTRACTIONS.items():
        head = head.replace(short, full).replace(short.replace("'", "’"), full)
    if negation := _NEGATED.search(head):
        return head[: negation.start()] + head[negation.end() :] + rest
    if auxiliary := _HELPED.search(head):
        return f"{head[: auxiliary.end()]}{'not' if auxiliary[0] == 'can' else ' not'}{head[auxiliary.end() :]}{rest}"
    following = rest.split()[:2]
    if word[0] in ("has", "have", "had") and any(map(is_participle, following)):
        return f"{head} not{rest}"
    supported = _DO_SUPPORT.get(word[0])
    return f"{sentence[:verb]}{supported}{rest}" if supported and verb else None


_OPPOSITES = (
    "increase/decrease rise/fall raise/lower open/close win/lose accept/reject allow/forbid start/stop buy/sell "
    "approve/refuse expand/shrink support/oppose strengthen/weaken add/remove"
)

DENIAL = Denial(
    negate=_negate,
    subordinates="which|who|whose|that|when|while|where|if|because|after|before|since|to",
    antonyms=tuple(
        (inflect(first), inflect(second))
        for first, second in (pair.split("/") for pair in _OPPOSITES.split())
        for inflect in (str, third_person, past)
    ),
)
