"""A CSV file, a workbook or a DataFrame as rows of text, with its header found."""

import csv
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from cmlib.metrics.columns import listed

LARGEST_FILE = 2 * 10**9  # bytes
LARGEST_UNPACKED = 10**9  # bytes inside an xlsx file
MOST_ROWS = 30_000_000
MOST_CELLS = 60_000_000  # in the used range of a sheet, all of which is held in memory
HEADER_WITHIN = 200  # rows

Row = list[str]


class Sheet(NamedTuple):
    header: Row
    rows: Iterator[Row]
    first_row: int  # the number that the user sees beside the first of `rows`
    delimiter: str = ""


def plain(text: object) -> str:
    """What is left of a header or label once case, spacing and Unicode form are set aside."""
    return " ".join(unicodedata.normalize("NFC", str(text)).split()).casefold()


def option(name: str) -> str:
    """A message may be read in a terminal or in a notebook, so it gives both spellings."""
    return f"--{name} (in Python, {name}=)"


def open_sheet(source: Any, names: list[str], sheet: str | None = None) -> Sheet:
    if hasattr(source, "iloc"):
        return _from_frame(source, names)
    path = Path(source).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no file {str(path)!r} in {Path.cwd()}. Check the name.")
    if path.stat().st_size > LARGEST_FILE:
        raise _too_large(f"{LARGEST_FILE // 10**9} GB")
    if path.suffix.lower() in (".xls", ".ods", ".numbers", ".parquet", ".json", ".gz", ".zip"):
        raise ValueError(f"{path.suffix} files cannot be read. Save the table as CSV or xlsx.")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _from_workbook(path, names, sheet)
    return _from_text(path, names)


def _too_large(limit: str) -> ValueError:
    return ValueError(
        f"The file is past the limit of {limit}. Keep only the columns you need, or a random "
        "sample of the rows, and save it as CSV."
    )


def _find_header(rows: Iterator[Row], names: list[str], delimiter: str = "") -> Sheet:
    """The header is the first row that holds every name. What lies above it is a title."""
    head, wanted = list(islice(rows, HEADER_WITHIN)), set(map(plain, names))
    for i, row in enumerate(head):
        if wanted <= set(map(plain, row)):
            return Sheet(row, chain(head[i + 1 :], rows), i + 2, delimiter)

    def likeness(row: Row) -> tuple[int, int]:
        return len(wanted & set(map(plain, row))), sum(map(bool, row))

    if not any(nearest := max(head, key=likeness, default=[])):
        raise ValueError("The table is empty.")
    absent = [name for name in names if plain(name) not in map(plain, nearest)]
    columns = ", ".join(repr(cell[:40]) for cell in nearest[:40] if cell)
    raise ValueError(f"There is no column called {listed(absent)}. Choose from: {columns}.")


def _fenced(text: str) -> str:
    """With a bar wherever a cell might end, so that "score" is not found in "Scores, 2027"."""
    # The look-behind keeps a long run of spaces from being searched again from each of them.
    return plain(re.sub(r'(?<!\s)\s*[,;\t|"][\s,;|"]*', "|", f"|{text}|"))


def _from_text(path: Path, names: list[str]) -> Sheet:
    import charset_normalizer
    import clevercsv

    content = path.read_bytes()
    if content.count(b"\n") > MOST_ROWS:
        raise _too_large(f"{MOST_ROWS:,} rows")
    encodings = ["utf_8", "utf_16", "cp1252"]
    match = charset_normalizer.from_bytes(content, cp_isolation=encodings, threshold=10).best()
    if match is None:
        raise ValueError(
            "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8."
        )
    encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
    with path.open(encoding=encoding) as file:
        lines = list(islice(file, HEADER_WITHIN + 30))
    # Titles are prose, and their commas say nothing about the table below them.
    fenced = [_fenced(name) for name in names]
    start = next((i for i, x in enumerate(map(_fenced, lines)) if all(n in x for n in fenced)), 0)
    while "".join(lines[:start]).count('"') % 2:
        start -= 1  # a quoted header cell runs over several lines
    sample = "\n".join([line[:2000].rstrip("\n") for line in lines[start:] if line.strip()][:30])
    sample = sample.replace("\0", "")  # which the detector cannot take
    dialect = clevercsv.Detector().detect(sample, delimiters=list(",;\t|"), method="consistency")
    delimiter = (dialect and dialect.delimiter) or ","

    def rows() -> Iterator[Row]:
        with path.open(encoding=encoding, newline="") as file:
            yield from ([line.strip()] for line in islice(file, start))
            # Strict, or an unclosed quotation mark would swallow the rows after it.
            reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                line = 0
                for row in reader:
                    if reader.line_num > line + 1 and _swallows_rows(row, delimiter):
                        raise ValueError(
                            f"Quotation marks join lines {start + line + 1} to "
                            f"{start + reader.line_num} into one row, though each looks like a row "
                            "of its own. Remove the marks or, if it is one row, save as xlsx."
                        )
                    line = reader.line_num
                    yield row
            except csv.Error as error:
                raise ValueError(
                    f"Line {start + reader.line_num} cannot be read ({error}). "
                    "Look for a stray quotation mark on or above it."
                ) from None

    return _find_header(rows(), names, delimiter)


def _swallows_rows(row: Row, delimiter: str) -> bool:
    """Whether each line of a row that spans several has all the cells, as after a stray quote."""
    # In prose, a space follows a comma. Between cells, as a rule, none does.
    text = delimiter.join(c.replace(f"{delimiter} ", " ") if delimiter in ",;" else c for c in row)
    lines = [line for line in text.splitlines() if line.strip()]
    return len(lines) > 1 and all(line.count(delimiter) == len(row) - 1 > 0 for line in lines)


def _from_workbook(path: Path, names: list[str], sheet: str | None) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook

    found, problems = {}, []
    try:
        _check_unpacked_size(path)
        with CalamineWorkbook.from_path(path) as book:
            tabs = [tab for tab in book.sheet_names if sheet is None or plain(tab) == plain(sheet)]
            if not tabs:
                raise ValueError(
                    f"There is no sheet {sheet!r}. Choose from {listed(book.sheet_names)}."
                )
            for tab in tabs:
                cells = book.get_sheet_by_name(tab, load_merged_cells=False)
                # Errors such as #N/A are kept, or a row of them would pass for a blank one.
                values = cells.iter_rows(preserve_errors=True) if cells.height else ()
                rows = (list(map(str, row)) for row in values)
                try:
                    found[tab] = _find_header(rows, names)
                except ValueError as problem:
                    problems.append(f"Sheet {tab!r}: {problem}")
    except (zipfile.BadZipFile, CalamineError):
        raise ValueError(
            "The file is damaged, has a password or is not really xlsx. Save it again from Excel."
        ) from None
    if len(found) > 1:
        raise ValueError(
            f"Sheets {listed(found)} all have those columns. Pick one with {option('sheet')}."
        )
    if not found:
        raise ValueError(" ".join(problems[:5]))
    return found.popitem()[1]


def _check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise _too_large(f"{LARGEST_UNPACKED // 10**9} GB once unpacked")
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, archive.namelist()):
            with archive.open(name) as part:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4096))
            if corner:
                columns = sum((c - 64) * 26**i for i, c in enumerate(reversed(corner[1])))
                if columns * int(corner[2]) > MOST_CELLS:
                    raise _too_large(f"{MOST_CELLS:,} cells on a sheet")


def _from_frame(frame: Any, names: list[str]) -> Sheet:
    header = _find_header(iter([list(map(str, frame.columns))]), names).header
    kept = [i for i, name in enumerate(header) if plain(name) in map(plain, names)]
    columns = [frame.iloc[:, i].astype(str).fillna("").tolist() for i in kept]
    # Stands in for the other columns, so that a row with only their values is not taken as blank.
    columns.append(frame.notna().any(axis=1).map({True: "filled", False: ""}).tolist())
    rows = map(list, zip(*columns, strict=True))
    return Sheet([*(header[i] for i in kept), ""], rows, first_row=0)
