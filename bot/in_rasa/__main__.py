"""Rasa's own command line, ending as soon as the process that started it does."""

import os
import runpy
import sys
import threading
from typing import Any

import jsonschema


def exit_with_parent() -> None:
    # The parent holds the other end of stdin, and the system closes that end however the parent dies.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def validate(instance: Any, schema: Any) -> None:
    """As jsonschema's, without checking the schema too: Rasa's never changes, and that took 18 ms of every turn."""
    jsonschema.validators.validator_for(schema)(schema).validate(instance)


if __name__ == "__main__":
    jsonschema.validate = validate
    threading.Thread(target=exit_with_parent, daemon=True).start()
    runpy.run_module("rasa", run_name="__main__")
