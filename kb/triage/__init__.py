"""Telling people only what is new: baselines, and a build against the last one."""
