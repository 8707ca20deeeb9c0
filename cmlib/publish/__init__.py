"""The web edition and the printed sheets, made from the same notebooks and questions."""
