"""What notes claim about declarations: reading the claims, and judging them."""
