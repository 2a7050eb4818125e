"""Rasa's custom actions, and the messages that they make of an answer."""
