"""The sources of evidence, one module or package each."""
