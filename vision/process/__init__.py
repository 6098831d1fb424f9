"""The child process that captures and reads, and its supervisor."""
