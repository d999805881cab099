"""Rules: statements about Kubernetes, kept as data and checked by running its code."""
