"""A small, invented Kubernetes history, for a first run that downloads nothing."""
