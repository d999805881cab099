"""What a release's source declares: gates, flags, metrics, API fields, constants and versions."""
