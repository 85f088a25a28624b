"""The commands. To add one, write its job in `jobs`, wrap it here, and list it in `program`."""
