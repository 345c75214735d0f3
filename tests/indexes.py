"""Helpers for the tests of indexing."""

from pathlib import Path


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def found(docs, question):
    return sorted(hit.passage.text for hit in docs.store.search(question, top_k=1000))


def names(docs):
    return sorted(Path(document.path).name for document in docs.status().documents)


def reasons(report):
    return {Path(skipped.path).name: skipped.reason for skipped in report.skipped}
