"""The `kb` command. Commands import their machinery when they run, to start quickly."""
