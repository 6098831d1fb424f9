"""Plays under the real Orca screen reader, and checks what was spoken. `.ci/orca` runs it."""
