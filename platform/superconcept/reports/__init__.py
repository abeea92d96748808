"""Results as charts and HTML, for a file, a notebook or the dashboard. All of it takes plain data."""
