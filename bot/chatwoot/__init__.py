"""Visao as a Chatwoot agent bot."""
