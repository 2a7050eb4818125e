"""Reasons that a document's layout gives: a heading, a lead-in or a column name over the causes."""

from language.packs import PACKS
from language.patterns import compiled
from language.spelling import normalise

LEAD_IN_CHARS = 300  # only the end of a long paragraph leads in to a list


def announces_causes(lead_in: str, language: str) -> bool:
    """Whether what stands under `lead_in` gives causes, as under "This happens when:" or "Nguyên nhân"."""
    plain = " ".join(normalise(lead_in[-LEAD_IN_CHARS:]).split())
    return bool(compiled(PACKS[language].rhetoric.announcements).search(plain))
