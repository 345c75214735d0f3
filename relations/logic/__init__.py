"""Logic forms and their prover, after Blanco and Moldovan (2013)."""
