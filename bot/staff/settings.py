from __future__ import annotations

from pydantic import Field, SecretStr

from bot.settings import SettingsGroup
from desk.desk import Desk
from desk.sessions import Sessions

# It guards every transcript, and may be tried from many addresses.
_MIN_SECRET_CHARS = 16


class DeskSettings(SettingsGroup):
    desk_secret: SecretStr | None = Field(default=None, min_length=_MIN_SECRET_CHARS)

    def sessions(self, desk: Desk) -> Sessions:
        return Sessions(desk, self.desk_secret.get_secret_value() if self.desk_secret else None)
