"""What the native ports share."""
