"""Everything that Visao itself says to a customer. Reasons are never written here: they are quoted."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Replies:
    """Any text may hold {company}, {contact} or {limit}, the most characters that a question may have."""

    # The line above the quotes.
    one_reason: str
    several_causes: str
    deeper_reason: str
    deeper_reasons: str
    fact: str
    yes: str
    no: str
    contradicted: str
    # The lines below them.
    next_step: str
    source: str
    page: str
    demo: str
    quoted_in_vi: str
    quoted_in_en: str
    quoted_in_th: str
    # When there is nothing to quote, or not yet.
    no_answer: str
    no_deeper_reason: str
    nothing_to_explain: str
    nearest_articles: str
    which_problem: str
    # Small talk.
    greeting: str
    company_greeting: str
    thanks: str
    goodbye: str
    help: str
    forgotten: str
    feedback_thanks: str
    feedback_sorry: str
    secret_hidden: str
    # Reaching a person.
    offer_person: str
    urgent: str
    cannot_transfer: str
    contact: str
    no_contact: str
    handoff_queued: str
    outside_hours: str
    unclaimed: str
    staff_joined: str
    hand_off_note: str
    urgent_note: str
    handed_back: str
    staff: str
    # Messages that cannot be answered.
    no_words: str
    text_only: str
    too_long: str
    too_fast: str
    busy: str
    unavailable: str
    delayed: str
    not_your_button: str
    button_expired: str
    # Buttons.
    why_is_that: str
    helpful: str
    unhelpful: str
    talk_to_person: str
    # The menu of commands.
    menu_start: str
    menu_help: str
    menu_why: str
    menu_human: str
    menu_forget: str
