"""Building, training, running and calling Rasa, which lives in an environment of its own."""
