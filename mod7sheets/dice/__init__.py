"""Dice: how they are written, and their exact odds."""
