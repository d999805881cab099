"""Release notes, in every form that people publish."""
