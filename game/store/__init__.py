"""The campaign file, the folder of them, and the chronicle."""
