"""The bundled data and a learner's own file, as pandas tables."""
