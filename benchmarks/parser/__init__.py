"""The dependency parser: its English data, its experiments and its speed."""
