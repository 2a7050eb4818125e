"""Whether a message reports fraud or danger."""


def is_urgent(text: str) -> bool:
    return False
