"""Offsets into a text. Quotes are made only by slicing with these."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """Code points from `start` up to, and not including, `end`."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlap(self, other: "Span") -> int:
        """The number of code points in both spans."""
        return max(0, min(self.end, other.end) - max(self.start, other.start))

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def trimmed(self, text: str, also: str = "") -> "Span":
        """This span without white space, or any character of `also`, at its edges."""
        start, end = self.start, self.end
        while start < end and (text[start].isspace() or text[start] in also):
            start += 1
        while start < end and (text[end - 1].isspace() or text[end - 1] in also):
            end -= 1
        return Span(start, end)
