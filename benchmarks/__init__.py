"""The measurements behind the manual's figures, each a ratio taken in one run."""
