"""Everything that faces outward: the command line, the gateway, Telegram, and running Rasa."""
