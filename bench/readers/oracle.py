"""Prints the values of a file, by sheet, as JSON."""

import csv
import datetime
import json
import resource
import sys

from python_calamine import CalamineWorkbook

# calamine makes room for every cell between a sheet's corners.
MAX_MEMORY = 2**31


def text_of(value):
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds(), 3), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:g}"
    return str(value)


def sheets_of(path):
    if path.lower().endswith(".csv"):
        with open(path, newline="", encoding="utf-8-sig", errors="replace") as file:
            return {"": list(csv.reader(file))}
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def values_in(rows):
    return [text_of(cell) for row in rows for cell in row if str(cell).strip()]


resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
json.dump({name: values_in(rows) for name, rows in sheets_of(sys.argv[1]).items()}, sys.stdout)
