from __future__ import annotations

import re

from pydantic import Field, HttpUrl, SecretStr, field_validator

from bot.settings import SettingsGroup

# A token becomes part of a URL's path.
_TOKEN = re.compile(r"[\w:-]+", re.ASCII)
# Telegram's rule, but for the shortest length, which is ours.
_SECRET = re.compile(r"[\w-]{8,256}", re.ASCII)


class TelegramSettings(SettingsGroup):
    telegram_token: SecretStr | None = None
    telegram_api_url: HttpUrl = HttpUrl("https://api.telegram.org")
    telegram_webhook_url: HttpUrl | None = None
    telegram_webhook_secret: SecretStr | None = None
    # Each takes a place of Telegram's 30 a second, so more would be slower.
    telegram_senders: int = Field(default=1, ge=1, le=10)

    @field_validator("telegram_token")
    @classmethod
    def _token_shaped(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not _TOKEN.fullmatch(token.get_secret_value()):
            raise ValueError("copy the token again from @BotFather; it looks like 123456:ABC-def")
        return token

    @field_validator("telegram_webhook_secret")
    @classmethod
    def _secret_shaped(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not _SECRET.fullmatch(secret.get_secret_value()):
            raise ValueError("use 8 to 256 letters, digits, _ and -, or leave it unset to have one made")
        return secret
