version: "3.1"

intents:
  - ask_why
  - ask_other
  - follow_up
  - greet
  - thank
  - goodbye
  - ask_person
  - out_of_scope

slots:
  # The language of the last message: it decides for a message that could be in any.
  language:
    type: text
    influence_conversation: false
    mappings:
      - type: custom
  # The first reason of each answer since the last new question; "why is that?" asks about the last.
  trail:
    type: list
    influence_conversation: false
    mappings:
      - type: custom

# The texts of replies are in language/replies.py, so that changing them needs no training.
actions:
  - action_answer
  - action_follow_up
  - action_greet
  - action_acknowledge_thanks
  - action_say_goodbye
  - action_offer_person

session_config:
  session_expiration_time: 60  # minutes
  carry_over_slots_to_new_session: false
