"""A tokeniser for Vietnamese, English and Thai together; Rasa's own refuses Thai."""

from __future__ import annotations

from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.training_data.message import Message

from bot.in_rasa.words import WORD, plain_form


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class AnyScriptTokenizer(Tokenizer):
    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"intent_tokenization_flag": False, "intent_split_symbol": "_"}

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        text = message.get(attribute)
        tokens = [Token(word[0], word.start(), lemma=plain_form(word[0])) for word in WORD.finditer(text)]
        # The classifier fails on a message with no tokens, such as a lone emoji.
        return tokens or [Token(text, 0)]
