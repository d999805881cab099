"""One check per module. Each defines `check(facts)`, which yields findings and claims."""
