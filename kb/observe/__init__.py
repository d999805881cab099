"""Start a release's own programs, and see what they offer and what they do."""
