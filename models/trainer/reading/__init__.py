"""Trains the aligner and the checker, which read a fact against its sentence. See models/reading/README.md."""
