"""What every command does first."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.settings import Settings


def start() -> "Settings":
    from bot.console import configure_logging
    from bot.settings import Settings

    settings = Settings.load()
    configure_logging(as_json=settings.log_format == "json")
    return settings
