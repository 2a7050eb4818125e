"""The NLU component that turns the customer's question into a statement."""

# No postponed annotations here: Rasa reads the types of `process` to wire its graph.
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from language.question import BadQuestion, analyse


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=False)
class StatementAnnotator(GraphComponent):
    """Adds `question`, which holds the statement, unless the message has no words."""

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "StatementAnnotator":
        return cls()

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            # The gateway sends the text as typed in the metadata, where Rasa neither trims nor obeys it.
            metadata = message.get("metadata") or {}
            with suppress(BadQuestion):
                question = analyse(metadata.get("text", message.get("text")), metadata.get("language", "en"))
                message.set("question", asdict(question), add_to_output=True)
        return messages
