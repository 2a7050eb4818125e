version: "3.1"

rules:
  - rule: Answer a why-question or a complaint
    steps:
      - intent: ask_why
      - action: action_answer

  - rule: Answer any other question
    steps:
      - intent: ask_other
      - action: action_answer

  - rule: Try the documents before calling a message out of scope
    steps:
      - intent: out_of_scope
      - action: action_answer

  - rule: Try the documents when the intent is unclear
    steps:
      - intent: nlu_fallback
      - action: action_answer

  - rule: Give the reason of the last reason
    steps:
      - intent: follow_up
      - action: action_follow_up

  - rule: Greet
    steps:
      - intent: greet
      - action: action_greet

  - rule: Acknowledge thanks
    steps:
      - intent: thank
      - action: action_acknowledge_thanks

  - rule: Say goodbye
    steps:
      - intent: goodbye
      - action: action_say_goodbye

  - rule: Fetch a person, or say how to reach one
    steps:
      - intent: ask_person
      - action: action_fetch_person

  - rule: Take a yes as wanting the person who was offered
    steps:
      - intent: agree
      - action: action_accept_offer

  - rule: Answer for the problem that was chosen
    steps:
      - intent: choose
      - action: action_take_choice

  - rule: Thank for good feedback
    steps:
      - intent: satisfied
      - action: action_thank_for_feedback

  - rule: Offer a person when an answer did not help
    steps:
      - intent: dissatisfied
      - action: action_apologise

  - rule: Say what the bot can do
    steps:
      - intent: ask_help
      - action: action_explain_use
