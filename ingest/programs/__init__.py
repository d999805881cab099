"""What running programs print about themselves, as records."""
