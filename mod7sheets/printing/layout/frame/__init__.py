"""What stands round the grid: the header, the footer with its tally, and a booklet's cover."""
