"""Git repositories, read through their objects and never written to."""
