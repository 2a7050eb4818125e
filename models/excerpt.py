from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Excerpt:
    """What a model reads: `body` may be quoted, while `heading` only says what it is about."""

    heading: str
    body: str

    @property
    def text(self) -> str:
        return f"{self.heading}\n{self.body}" if self.heading else self.body
