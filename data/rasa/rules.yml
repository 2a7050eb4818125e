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

  - rule: Say how to reach a person
    steps:
      - intent: ask_person
      - action: action_offer_person
