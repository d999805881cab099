"""What a note says about a rule."""
