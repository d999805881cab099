"""What a note's words say about a rule. Nothing here knows what the code does."""
