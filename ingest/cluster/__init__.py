"""A cluster's own files, read to the settings that they make. Nothing in them is run."""
