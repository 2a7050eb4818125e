"""Who is told of a hand-off, and when they are at work."""

from __future__ import annotations

from functools import cached_property
from typing import Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, HttpUrl, SecretStr, TypeAdapter, field_validator, model_validator

from bot.settings import SettingsGroup
from desk.hours import WorkingHours, parse_shifts

_MIN_SECRET_CHARS = 16


class Staffing(SettingsGroup):
    telegram_staff_chat: int | None = None
    # Many services take the address itself as the password.
    handoff_webhook_url: SecretStr | None = None
    handoff_webhook_secret: SecretStr | None = Field(default=None, min_length=_MIN_SECRET_CHARS)
    desk_url: HttpUrl | None = None
    working_hours: str | None = None
    time_zone: str | None = None

    @property
    def is_on(self) -> bool:
        """Nobody is promised a person unless someone hears of it."""
        return self.telegram_staff_chat is not None or self.handoff_webhook_url is not None

    @property
    def schedule(self) -> str:
        """The working hours, as customers are shown them."""
        return f"{self.working_hours} ({self.time_zone})"

    def at_work(self, moment: float) -> bool:
        return self.is_on and (self._hours is None or self._hours.include(moment))

    @cached_property
    def _hours(self) -> WorkingHours | None:
        if self.working_hours and self.time_zone:
            return WorkingHours(ZoneInfo(self.time_zone), parse_shifts(self.working_hours))
        return None

    @field_validator("handoff_webhook_url")
    @classmethod
    def _an_address(cls, url: SecretStr | None) -> SecretStr | None:
        return url and SecretStr(str(TypeAdapter(HttpUrl).validate_python(url.get_secret_value())))

    @field_validator("working_hours")
    @classmethod
    def _parsable(cls, hours: str | None) -> str | None:
        if hours:
            parse_shifts(hours)
        return hours

    @field_validator("time_zone")
    @classmethod
    def _known(cls, zone: str | None) -> str | None:
        if not zone:
            return None
        if known := {name.lower(): name for name in available_timezones()}.get(zone.lower().replace(" ", "_")):
            return known
        raise ValueError("write a name such as Asia/Ho_Chi_Minh or Asia/Bangkok")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.working_hours and not self.time_zone:  # a server's own zone is often UTC
            raise ValueError("VISAO_WORKING_HOURS needs VISAO_TIME_ZONE, such as Asia/Ho_Chi_Minh")
        if self.handoff_webhook_url and not self.handoff_webhook_secret:
            raise ValueError("VISAO_HANDOFF_WEBHOOK_URL needs VISAO_HANDOFF_WEBHOOK_SECRET, which signs each notice")
        return self
