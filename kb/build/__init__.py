"""From inputs to a published knowledge base."""
