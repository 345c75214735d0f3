"""WordNet 3.0 compiled into arrays, and what the prover and the aligner draw from it."""
