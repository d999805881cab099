"""Runs Go functions as they stand in a release's tree, with no Go toolchain."""
