version: "3.1"

intents:
  - ask_why
  - ask_other
  - follow_up
  - greet
  - thank
  - goodbye
  - ask_person
  - agree
  - dissatisfied
  - out_of_scope
  # Sent only by buttons and commands.
  - choose
  - satisfied
  - ask_help

# There are no slots: a conversation's state comes with each message and leaves with the reply (actions/state.py).
# There are no responses: the texts are settings, so that changing them needs no training.
actions:
  - action_answer
  - action_follow_up
  - action_take_choice
  - action_greet
  - action_explain_use
  - action_acknowledge_thanks
  - action_thank_for_feedback
  - action_apologise
  - action_say_goodbye
  - action_fetch_person
  - action_accept_offer
