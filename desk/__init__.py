"""Conversations, feedback, hand-offs and unanswered questions."""
