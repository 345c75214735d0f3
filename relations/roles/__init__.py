"""The PropBank role labeller: a tuned MiniLM that runs once a sentence, and a small tagger run for each predicate."""
