"""A small model-written corpus in which the same names recur."""

import csv

ROWS = [
    ("a", "law", "2024-01-05", "Ada Quill sued Tessary in Leeds on Monday. Ms Quill also fired two lawyers."),
    ("b", "law", "2024-02-11", "Bolt Foods was sued by Ada Quill. Quill's aide resigned."),
    ("c", "trade", "2024-02-20", "Tessary sued Ada Quill. Tessary did not sell the plant."),
    ("d", "trade", "2024-04-02", "Ms Quill will visit Lyon. Police arrested a driver."),
    ("e", "trade", "", "Tom Reed said that Bolt Foods bought a farm."),
]


def lawsuits(folder):
    with (file := folder / "lawsuits.csv").open("w", newline="", encoding="utf-8") as table:
        header = ("id", "label", "date", "text", "url", "actor")
        csv.writer(table).writerows([header, *((*row, f"https://news.example/{row[0]}", "=1+1") for row in ROWS)])
    return file
