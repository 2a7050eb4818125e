"""The texts of one installation, and the messages that it makes of an answer."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import groupby

import regex

from actions.messages import Button, ButtonKind, Mark, Message, Reply
from actions.readable import locate, readable
from language.detect import detect_language
from language.packs.reply_schema import Replies
from language.question import MAX_QUESTION_CHARS
from language.replies import REPLIES
from reasoning.advice import Advice, Article
from reasoning.answer import Answer, Reason

PLACEHOLDER = regex.compile(r"\{(\w+)\}")
_PARAGRAPH = "\n\n"
# A longer title is cut off on a phone. The message itself names each choice in full.
_CHOICE_TITLE = regex.compile(r"\X{1,36}")


class Wording:
    def __init__(
        self,
        contact: str | None = None,
        demo: bool = False,
        company: str | None = None,
        texts: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        """`texts` replace those that Visao ships, by language and then by name."""
        self.contact = contact
        self.demo = demo
        self.company = company
        values = {"company": company or "", "contact": contact or "", "limit": str(MAX_QUESTION_CHARS)}
        self._replies = {}
        for language, shipped in REPLIES.items():
            own = (texts or {}).get(language, {})
            chosen = {**asdict(shipped), **own}
            if company and "greeting" not in own:
                chosen["greeting"] = chosen["company_greeting"]
            if not contact and "contact" not in own:
                chosen["contact"] = chosen["no_contact"]
            filled = {name: PLACEHOLDER.sub(lambda found: values[found[1]], text) for name, text in chosen.items()}
            self._replies[language] = Replies(**filled)

    def replies(self, language: str) -> Replies:
        """Every text, ready to send. `contact` says how to reach staff whether or not a contact is set."""
        return self._replies[language]

    def button(self, kind: ButtonKind, language: str) -> Button:
        """Any button but a choice."""
        replies = self._replies[language]
        titles = {
            "why": replies.why_is_that,
            "helpful": replies.helpful,
            "unhelpful": replies.unhelpful,
            "person": replies.talk_to_person,
        }
        return Button(title=titles[kind], payload=kind, kind=kind)

    def offer_person(self, opening: Message | str, language: str, *, staffed: bool) -> Message:
        replies = self._replies[language]
        offer = Message.joined(_PARAGRAPH, opening, replies.offer_person if staffed else replies.contact)
        return offer.but(buttons=(self.button("person", language),))

    def reply(self, answer: Answer) -> Reply:
        """An answer on its own, outside any conversation."""
        return Reply.saying(self.message(Advice(answer), answer.language), answer.language, answer)

    def message(self, advice: Advice, language: str, *, staffed: bool = False, follow_up: bool = False) -> Message:
        answer, replies = advice.answer, self._replies[language]
        if advice.problems:
            return _choice(advice.problems, replies)
        if not answer.reasons:
            apology = replies.no_deeper_reason if follow_up else replies.no_answer
            articles = [Message.joined(" ", "•", _citation(article, replies)) for article in advice.nearest]
            nearest = Message.joined("\n", replies.nearest_articles, *articles) if articles else ""
            return self.offer_person(Message.joined(_PARAGRAPH, apology, nearest), language, staffed=staffed)
        paragraphs = self._paragraphs(answer.reasons, advice.next_step, language)
        kinds: tuple[ButtonKind, ...] = ("why", "helpful", "unhelpful", "person")
        message = Message.joined(_PARAGRAPH, _lead(answer, replies, follow_up), *paragraphs)
        return message.but(buttons=tuple(self.button(kind, language) for kind in kinds))

    def _paragraphs(self, reasons: Sequence[Reason], next_step: str | None, language: str) -> Iterator[Message]:
        replies = self._replies[language]
        for article, group in groupby(reasons, lambda r: Article(r.source, r.title, r.section, r.url, r.page)):
            cited = list(group)
            for quote, sharing in groupby(cited, lambda reason: reason.quote):
                yield _quote(quote, article.source, [reason.text for reason in sharing])
            if next_step and cited[-1] is reasons[-1]:
                yield Message.joined("\n", replies.next_step, _quote(next_step, article.source))
            quoted_in = detect_language(" ".join(reason.quote for reason in cited), language)
            line = Message.joined(
                " · ",
                Message.joined(": ", replies.source, _citation(article, replies)),
                getattr(replies, f"quoted_in_{quoted_in}") if quoted_in != language else "",
                replies.demo if self.demo else "",
            )
            yield Message(text=line.text, marks=(Mark(kind="source", start=0, end=len(line.text)), *line.marks))


def _lead(answer: Answer, replies: Replies, follow_up: bool) -> str:
    if answer.status == "contradicted":
        return replies.contradicted
    if answer.verdict:
        return replies.yes if answer.verdict == "yes" else replies.no
    several = len(answer.reasons) > 1
    if follow_up:
        return replies.deeper_reasons if several else replies.deeper_reason
    if answer.kind != "why":
        return replies.fact
    return replies.several_causes if several else replies.one_reason


def _quote(quote: str, source: str, reasons: Sequence[str] = ()) -> Message:
    shown = readable(quote, source)
    stressed = [Mark(kind="reason", start=span.start, end=span.end) for span in locate(reasons, quote, shown)]
    return Message(text=shown, marks=(Mark(kind="quote", start=0, end=len(shown)), *stressed))


def _citation(article: Article, replies: Replies) -> Message:
    names = dict.fromkeys(readable(name, article.source) for name in (article.title, article.section) if name)
    label = " › ".join(names) or article.source
    if article.page:
        label += f", {replies.page} {article.page}"
    if article.url and article.url.lower().startswith(("http://", "https://")):
        return Message.marked(label, "link", article.url)
    return Message(text=f"{label} ({article.source})" if names else label)


def _choice(names: Sequence[str], replies: Replies) -> Message:
    lines = {str(number): f"{number}. {name}" for number, name in enumerate(names, 1)}
    buttons = [Button(title=_shortened(line), payload=number, kind="choice") for number, line in lines.items()]
    return Message.joined("\n", replies.which_problem, *lines.values()).but(buttons=tuple(buttons))


def _shortened(line: str) -> str:
    first, *rest = _CHOICE_TITLE.findall(line)
    return f"{first.rstrip()}…" if rest else str(first)
