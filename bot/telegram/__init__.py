"""The Telegram bot: updates go to a stored inbox, and replies leave through a stored outbox."""
