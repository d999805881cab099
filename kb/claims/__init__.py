"""From a note's sentences to what they state. Nothing here knows what the code does."""
