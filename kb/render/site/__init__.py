"""The static site: one module for each kind of page, and `build` to run them."""
