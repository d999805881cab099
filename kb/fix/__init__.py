"""`kb check --fix`: from the safe edits of findings to corrected files."""
