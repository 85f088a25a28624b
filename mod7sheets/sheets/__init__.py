"""Orders and styles, the sheets that are dealt for them, and the record that stores sheets."""
