"""A tracker store whose memory, and whose time for a turn, do not grow with use."""

from __future__ import annotations

from rasa.core.tracker_store import InMemoryTrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.events import ActionExecuted, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

# A trimmed conversation takes about 10 kB.
MAX_CONVERSATIONS = 20_000


class TrimmingTrackerStore(InMemoryTrackerStore):
    """Keeps a conversation's slots and last turn, which is all that the rules read; forgets the longest idle."""

    async def save(self, tracker: DialogueStateTracker) -> None:
        self.store.pop(tracker.sender_id, None)  # so that the dict stays in order of last use
        await super().save(self._trimmed(tracker))
        if len(self.store) > MAX_CONVERSATIONS:
            del self.store[next(iter(self.store))]

    def _trimmed(self, tracker: DialogueStateTracker) -> DialogueStateTracker:
        events = list(tracker.events)
        turns = [at for at, event in enumerate(events) if isinstance(event, UserUttered)]
        if not turns:
            return tracker
        slots = [SlotSet(name, value) for name, value in tracker.current_slot_values().items() if value is not None]
        kept = [*slots, ActionExecuted(ACTION_LISTEN_NAME), *events[turns[-1] :]]
        return DialogueStateTracker.from_events(tracker.sender_id, kept, self.domain.slots)
