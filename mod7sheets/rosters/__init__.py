"""From a sign-up sheet to orders."""
