"""What the kinds are built from: their base class, spelling, values and word lists."""
