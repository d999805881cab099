"""The manual, installed as `kb_manual` so that every built site can include it."""
