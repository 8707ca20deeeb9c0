"""From a table of predictions to a summary, a JSON object or a one-page memo."""
