"""RPS-RPG's commands, and the intent that each makes."""
