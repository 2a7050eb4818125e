"""A tracker store that keeps nothing, as each message brings its conversation's state."""

from __future__ import annotations

from rasa.core.tracker_store import InMemoryTrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.events import ActionExecuted
from rasa.shared.core.trackers import DialogueStateTracker


class ForgetfulTrackerStore(InMemoryTrackerStore):
    async def save(self, tracker: DialogueStateTracker) -> None:
        pass

    async def retrieve(self, sender_id: str) -> DialogueStateTracker:
        # One that is listening already, or Rasa would spend each turn on starting a session.
        return DialogueStateTracker.from_events(sender_id, [ActionExecuted(ACTION_LISTEN_NAME)], self.domain.slots)
