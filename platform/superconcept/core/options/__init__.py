"""Options, each declared once. Python's keywords, the command line's flags and the forms derive from here."""
