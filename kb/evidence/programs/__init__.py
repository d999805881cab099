"""A release's running programs as evidence, from what `kb observe` recorded."""
