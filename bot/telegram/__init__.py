"""The Telegram bot, by long polling."""
