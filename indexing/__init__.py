"""Files in, passages out: readers, splitting, the store and BM25 search. Knows nothing of answers."""
