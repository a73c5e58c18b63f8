"""Shows a comparison as text, JSON or a page."""
