"""The NLU component that keeps a wrong intent from costing an answer."""

import json
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.constants import DEFAULT_NLU_FALLBACK_INTENT_NAME
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from bot.in_rasa.words import grams_of, unfamiliar_chars

# "PIN" and "fee" are content, as is any code with a digit; a stray letter or two is a typing slip.
MIN_CONTENT_CHARS = 3
# Up to here it may be one word of small talk that the examples lack: "thanks a bunch".
MAX_ASIDE_CHARS = 6
# But only if the classifier is this sure. Real small talk is seldom below it.
MIN_ASIDE_CONFIDENCE = 0.9
_GRAMS_FILE = "grams.json"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class ContentDetector(GraphComponent):
    """Adds `content`: how much a message says that the examples of its intent never do, "none", "little" or "much".

    "Thanks, but my card is still locked" may well be classed as thanks. Its other words send it to the documents.
    """

    def __init__(
        self, config: dict[str, Any], storage: ModelStorage, resource: Resource, grams: dict[str, set[str]]
    ) -> None:
        self._config = config
        self._storage = storage
        self._resource = resource
        self._grams = grams

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "ContentDetector":
        return cls(config, model_storage, resource, {})

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "ContentDetector":
        with model_storage.read_from(resource) as folder:
            stored = json.loads((folder / _GRAMS_FILE).read_bytes())
        return cls(config, model_storage, resource, {intent: set(grams) for intent, grams in stored.items()})

    def train(self, training_data: TrainingData) -> Resource:
        courtesy = self._config["courtesy_intents"]
        examples = [(example.get("intent"), example.get("text")) for example in training_data.intent_examples]
        grams = {
            intent: sorted(grams_of(text for label, text in examples if label in (intent, *courtesy)))
            for intent in (*courtesy, *self._config["other_intents"])
        }
        with self._storage.write_to(self._resource) as folder:
            (folder / _GRAMS_FILE).write_text(json.dumps(grams))
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            guess = next(
                each for each in message.get("intent_ranking") if each["name"] != DEFAULT_NLU_FALLBACK_INTENT_NAME
            )
            content = self._content(message.get("text"), guess["name"], guess["confidence"])
            message.set("content", content, add_to_output=True)
            if content == "none" and guess["name"] in self._config["courtesy_intents"]:
                # "Ok thanks bye" fell back only because two courtesies fit it, and either will do.
                message.set("intent", guess, add_to_output=True)
        return messages

    def _content(self, text: str, intent: str, confidence: float) -> str:
        if intent not in self._grams:
            return "much"
        unfamiliar = unfamiliar_chars(text, self._grams[intent])
        if unfamiliar < MIN_CONTENT_CHARS and not any(map(str.isdigit, text)):
            return "none"
        return "little" if unfamiliar <= MAX_ASIDE_CHARS and confidence >= MIN_ASIDE_CONFIDENCE else "much"
