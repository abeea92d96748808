"""Plain data, errors, options and progress: what every other layer stands on."""
