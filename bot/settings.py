"""Settings: VISAO_* variables, or a .env file in the working folder."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Literal, Self

import platformdirs
from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.console import hide_from_logs
from bot.rate_limit import parse_rule
from models.errors import VisaoError

_PREFIX = "VISAO_"
# A token becomes part of a URL's path.
_TOKEN = re.compile(r"[\w:-]+", re.ASCII)


class SettingsGroup(BaseSettings):
    """The settings of one part of Visao."""

    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    @classmethod
    def load(cls) -> Self:
        try:
            settings = cls()
        except UnicodeDecodeError:
            raise VisaoError("The file .env is not UTF-8. Save it as UTF-8.") from None
        except ValidationError as error:
            # Pydantic's own message would print the value, which may be a secret.
            problem = error.errors()[0]
            advice = problem["msg"].removeprefix("Value error, ")
            subject = f"{_PREFIX}{str(problem['loc'][0]).upper()} is" if problem["loc"] else "The settings are"
            raise VisaoError(f"{subject} not valid: {advice}.") from None
        for _, value in settings:
            if isinstance(value, SecretStr):
                hide_from_logs(value.get_secret_value())
        return settings


class Settings(SettingsGroup):
    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("visao"))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("visao"))
    device: Literal["auto", "cpu", "cuda"] = "auto"
    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    # Far above what a person types, since an office shares one address.
    rate_limit: str = "120/minute"
    retention_days: int = Field(default=90, ge=1, le=36_500)
    database_url: SecretStr | None = None
    telegram_token: SecretStr | None = None
    telegram_api_url: HttpUrl = HttpUrl("https://api.telegram.org")

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    @field_validator("rate_limit")
    @classmethod
    def _parsable(cls, rule: str) -> str:
        try:
            parse_rule(rule)
        except ValueError:
            raise ValueError("write a limit such as 120/minute, or off") from None
        return rule

    @field_validator("telegram_token")
    @classmethod
    def _token_shaped(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not _TOKEN.fullmatch(token.get_secret_value()):
            raise ValueError("copy the token again from @BotFather; it looks like 123456:ABC-def")
        return token
