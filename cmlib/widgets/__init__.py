"""explore() and the question cards: the only code that imports ipywidgets."""
