from __future__ import annotations

import re
from typing import Self

from pydantic import Field, HttpUrl, SecretStr, field_validator, model_validator

from bot.settings import SettingsGroup

# What needs no escaping in a header or an address.
_PLAIN = re.compile(r"[\w-]+", re.ASCII)
_MIN_URL_SECRET_CHARS = 16


class ChatwootSettings(SettingsGroup):
    chatwoot_url: HttpUrl | None = None
    chatwoot_token: SecretStr | None = None
    chatwoot_secret: SecretStr | None = None
    chatwoot_url_secret: SecretStr | None = Field(default=None, min_length=_MIN_URL_SECRET_CHARS)

    @field_validator("chatwoot_token", "chatwoot_url_secret")
    @classmethod
    def _secret_shaped(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not _PLAIN.fullmatch(secret.get_secret_value()):
            raise ValueError("it may hold only letters, digits, _ and -")
        return secret

    @model_validator(mode="after")
    def _complete(self) -> Self:
        given = (self.chatwoot_url, self.chatwoot_token, self.chatwoot_secret or self.chatwoot_url_secret)
        if any(given) and not all(given):
            raise ValueError(
                "Chatwoot needs VISAO_CHATWOOT_URL, VISAO_CHATWOOT_TOKEN and VISAO_CHATWOOT_SECRET (before "
                "Chatwoot 4.13, VISAO_CHATWOOT_URL_SECRET for the last)"
            )
        return self
