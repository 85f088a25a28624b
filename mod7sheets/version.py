"""The release number, which the build also reads."""

__version__ = "2.0.0"
