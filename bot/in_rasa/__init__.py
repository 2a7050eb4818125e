"""Code that runs inside Rasa: Python 3.10, with only Rasa's packages and `language` to import."""
