"""The release number, which the build also reads."""

__version__ = "3.0.0"
