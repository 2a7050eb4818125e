"""Settings: VISAO_* variables, or a .env file in the working folder."""

from __future__ import annotations

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, Self
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.console import hide_from_logs
from bot.rate_limit import parse_rule
from models.errors import VisaoError

_PREFIX = "VISAO_"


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


def unknown_settings() -> list[str]:
    """A warning for each VISAO_ variable that no imported group reads: misspelt, it would silently do nothing."""
    known = [f"{_PREFIX}{name.upper()}" for group in SettingsGroup.__subclasses__() for name in group.model_fields]
    given = {name.upper() for name in (*os.environ, *dotenv_values(".env", encoding="utf-8-sig"))}
    return [
        f"{name} is not a setting."
        + "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1, 0.8))
        for name in sorted(given.difference(known))
        if name.startswith(_PREFIX)
    ]


def _after_scheme(url: SecretStr, schemes: tuple[str, ...], advice: str) -> str:
    scheme, _, rest = url.get_secret_value().partition("://")
    try:
        parts = urlsplit(f"//{rest}")
        is_valid = scheme in schemes and rest and parts.port != 0
    except ValueError:
        is_valid = False
    # A bare @ in the password would have its tail read, and shown, as the host.
    if not is_valid or rest.count("@") > 1:
        raise ValueError(f"{advice}; in a password, write @ as %40, / as %2F and # as %23")
    return rest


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
    redis_url: SecretStr | None = None
    log_format: Literal["text", "json"] = "text"

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    @field_validator("database_url")
    @classmethod
    def _postgresql(cls, url: SecretStr | None) -> SecretStr | None:
        advice = "write postgresql://USER:PASSWORD@HOST/DATABASE, or leave it unset for SQLite"
        rest = url and _after_scheme(url, ("postgresql", "postgres", "postgresql+psycopg"), advice)
        return SecretStr(f"postgresql+psycopg://{rest}") if rest else None

    @field_validator("redis_url")
    @classmethod
    def _redis(cls, url: SecretStr | None) -> SecretStr | None:
        if url:
            _after_scheme(url, ("redis", "rediss"), "write redis://HOST:PORT, or rediss://:PASSWORD@HOST:PORT for TLS")
        return url

    @field_validator("rate_limit")
    @classmethod
    def _parsable(cls, rule: str) -> str:
        try:
            parse_rule(rule)
        except ValueError:
            raise ValueError("write a limit such as 120/minute, or off") from None
        return rule


def environment_without_settings() -> dict[str, str]:
    """For a child process that must not see our secrets."""
    return {name: value for name, value in os.environ.items() if not name.upper().startswith(_PREFIX)}
