"""The commands. Each reads its words, asks the rules, and words what happened."""
