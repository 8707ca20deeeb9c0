"""The tables that come with the lessons. data/README.md describes each."""

import pandas as pd

from cmlib.bundled import DATA


def load(name: str) -> pd.DataFrame:
    """A fresh copy of a bundled table, such as "airport" or "apples"."""
    files = {path.stem: path for path in sorted(DATA.glob("*.csv"))}
    if name not in files:
        raise ValueError(f"There is no table called {name!r}. Choose from {', '.join(files)}.")
    return pd.read_csv(files[name])
