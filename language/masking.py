"""Hiding the secrets that customers type: PINs, one-time codes, passwords, card and ID numbers.

A message may mix languages, so the words of every pack apply at once.
"""

from dataclasses import fields
from functools import cache

import regex

from language.packs import PACKS
from language.packs.chat_schema import Secrets
from language.patterns import compiled, loose, whole
from language.spelling import normalise

HIDDEN = "••••"

# Stands in for the digits of what must stay, so that no later pattern takes them.
_KEPT = "\x00"
_GAP = r"(?:\s{1,2}|\s?[-–._]\s?)?"
_END = r"(?![\d\x00])"
_ALONE = r"(?<![\d\p{Latin}\x00][-#]?|#)"  # not the tail of a reference such as INV-482913
_DAY = r"[0-3๐-๓]?\d"
_DATES = (
    rf"{_DAY}(?P<mark>[-.]){_DAY}(?P=mark)[12๑๒]\d{{3}}|[12]\d{{3}}-[01]\d-[0-3]\d"
    r"|\d{1,4}(?:/\d{1,4}){1,2}|\d{1,2}(?::\d\d){1,2}"
)
_AMOUNTS = r"\d{1,3}(?:[.,]\d{3})+(?:[.,]\d\d)?|\d+[.,]\d\d?"
_PHONES = r"\+\d(?:[ -]?\d){7,12}"
_ID_SHAPES = r"\d{3}-\d\d-\d{4}|(?<!\p{Latin})[a-z]{2} ?\d\d ?\d\d ?\d\d ?[a-d](?<=(?-i:[A-Z]{2}).{7,11})(?!\p{Latin})"


def mask(text: str) -> str:
    """`text` with each secret replaced by `HIDDEN`. Without one it is returned as it came."""
    plain = normalise(text)
    masked = plain
    # Hiding one secret may bare another, and a masked text must stay as it is when masked again.
    while (again := _masked_once(masked)) != masked:
        masked = again
    return text if masked == plain else masked


def _masked_once(text: str) -> str:
    view = _harmless().sub(lambda found: compiled(r"\d").sub(_KEPT, found[0]), text)
    pieces, position = [], 0
    for start, end in sorted(found.span("secret") for secret in _secrets() for found in secret.finditer(view)):
        if start >= position:
            pieces += [text[position:start], HIDDEN]
        position = max(position, end)
    return "".join([*pieces, text[position:]])


def _digits(least: int, most: int | None = None) -> str:
    """So many digits, as one number or spaced out."""
    return rf"\d(?:{_GAP}\d){{{least - 1},{most - 1 if most else ''}}}{_END}"


def _near(pattern: str) -> str:
    return rf"(?:(?<=(?:{pattern})[^\n]{{0,80}})|(?=[^\n]{{0,80}}(?:{pattern})))"


def _words() -> Secrets:
    packs = [pack.chat.secrets for pack in PACKS.values()]
    names = (field.name for field in fields(Secrets))
    return Secrets(**{name: whole(loose("|".join(getattr(pack, name) for pack in packs))) for name in names})


@cache
def _harmless() -> regex.Pattern[str]:
    words = _words()
    label = rf"{words.harmless}[\s:#.]{{0,3}}(?:(?:{words.vague_codes}|{words.numbers})[\s:#.]{{0,3}}){{0,2}}"
    # A card's number is one whatever stands before it: "I paid 4111 1111 1111 1111".
    card = rf"(?:\d{{4}}(?!\d){_GAP}){{4}}|[3-69]\d{{15}}(?!\d)"
    return compiled(
        rf"(?<!\d[-./]?)(?:{_DATES}|{_AMOUNTS}|{_PHONES})(?![-./]?\d)|\p{{Sc}} ?\d+"
        rf"|(?<!\d{_GAP})\d{{1,11}} ?(?:{words.units}|\p{{Sc}}|%)"
        rf"|{label}(?!{card})\d++(?:-\d+)*+(?! \d{{4}})"
    )


@cache
def _secrets() -> list[regex.Pattern[str]]:
    words = _words()
    pause = r"""[\s:=#.,"'“”(*-]{0,4}"""
    link = rf"{pause}(?:{words.links}{pause}){{0,6}}?"
    code = _digits(4, 8)
    spelt_code = rf"(?:{words.digits}[ ,-]{{0,2}}){{3,7}}{words.digits}"
    # The usual one-time code; a round number is an amount.
    six_digits = rf"{_ALONE}(?!\d{{3}} ?\d00)\d{{3}}[ -]?\d{{3}}(?!{_GAP}[\d\x00]|\p{{Latin}})"
    password = r"(?=[!-~]{0,40}\d)(?!\d+-\p{Latin})[!-~]{3,64}[a-z\d!@#$%*]"
    document = rf"[a-z]{{0,2}}{_digits(7)}|(?=(?:[a-z]{{0,5}}\d){{6}})[a-z][a-z\d]{{7,33}}"
    patterns = (
        # By their shape.
        rf"{_ALONE}(?P<secret>{_digits(12)})",
        rf"{_ALONE}(?P<secret>{_ID_SHAPES}){_END}",
        rf"{_ALONE}(?<!\d )(?P<secret>\d(?: \d){{5,}}){_END}",
        rf"^\s*(?P<secret>{six_digits})\W*$",
        # By their name.
        rf"{words.codes}{link}(?P<secret>{code}|{spelt_code})",
        rf"(?:{words.vague_codes}|{words.typing}){link}(?P<secret>{six_digits}|\d{{8}}{_END})",
        rf"{words.card_checks}{link}(?P<secret>{_digits(3, 4)})",
        rf"{words.passwords}{link}(?P<secret>{password})",
        rf"{words.documents}{link}(?P<secret>{document})",
        rf"{_ALONE}(?P<secret>{code}) ?{words.owning} ?(?:{words.vague_codes} ?)?{words.codes}",
        # By a name further off.
        rf"(?:{words.typing}|{HIDDEN}[ ,]{{0,2}}{words.lists}){pause}(?P<secret>{code}){_near(words.codes)}",
        rf"(?P<secret>{six_digits}){_near(f'{words.codes}|{words.messages}')}",
    )
    return [compiled(pattern) for pattern in patterns]
