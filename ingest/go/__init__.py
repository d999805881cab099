"""Go source, read with tree-sitter."""
