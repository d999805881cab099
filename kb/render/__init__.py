"""Results as text, Markdown and web pages."""
