"""Relations between notes, pull requests, commits and code."""
