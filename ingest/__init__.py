"""Outside formats to frozen, typed records. Nothing here judges a note."""
