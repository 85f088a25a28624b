"""The command line. A command parses its arguments, calls one job and shows the result.

It imports what is heavy only when it runs, so that `--help` and `odds` start at once.
"""
